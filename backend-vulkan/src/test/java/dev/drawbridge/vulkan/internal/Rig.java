package dev.drawbridge.vulkan.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Counter;
import dev.drawbridge.Format;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.spi.ClearValue;
import dev.drawbridge.spi.ShaderInterface;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.DeviceBuffer;
import dev.drawbridge.spi.device.DeviceImage;
import dev.drawbridge.spi.device.DevicePipeline;
import dev.drawbridge.spi.device.DeviceProgram;
import dev.drawbridge.spi.device.DeviceResource;
import dev.drawbridge.spi.device.Encoder;
import dev.drawbridge.spi.device.ImageShape;
import dev.drawbridge.spi.device.Placement;
import dev.drawbridge.spi.device.ShaderStage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A device under validation, with short ways to make things. Closing it destroys them, and fails on any message. */
final class Rig implements AutoCloseable {
    static final Options VALIDATED = Options.DEFAULTS.with(Option.VALIDATION, true);
    static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(60);

    /** Covers the viewport with vertices 0 to 2, and again with each further three. */
    static final String FULL_SCREEN = """
            void main() {
                int corner = gl_VertexIndex % 3;
                gl_Position = vec4(corner == 1 ? 3 : -1, corner == 2 ? 3 : -1, 0.5, 1);
            }""";

    final Tally tally = new Tally();
    final VulkanDevice device;

    private final Deque<DeviceResource> resources = new ArrayDeque<>();
    private long ticket;
    private long expectedMessages;

    Rig() {
        this(VALIDATED);
    }

    Rig(Options options) {
        device = VulkanDevice.open(options, tally);
    }

    <T extends DeviceResource> T own(T resource) {
        resources.push(resource);
        return resource;
    }

    /** Returns a buffer of zeros. */
    DeviceBuffer buffer(int bytes) {
        DeviceBuffer buffer = own(device.createBuffer(bytes, Placement.HOST));
        buffer.mapped().put(0, new byte[bytes]);
        return buffer;
    }

    DeviceBuffer words(int... words) {
        DeviceBuffer buffer = buffer(words.length * Integer.BYTES);
        buffer.mapped().asIntBuffer().put(words);
        return buffer;
    }

    DeviceBuffer floats(float... values) {
        DeviceBuffer buffer = own(device.createBuffer(values.length * Float.BYTES, Placement.STAGING));
        buffer.mapped().asFloatBuffer().put(values);
        return buffer;
    }

    static int[] wordsOf(DeviceBuffer buffer) {
        int[] words = new int[buffer.mapped().capacity() / Integer.BYTES];
        buffer.mapped().asIntBuffer().get(words);
        return words;
    }

    DeviceImage target(Format format, int width, int height) {
        return own(device.createImage(ImageShape.flat(format, width, height, true, false)));
    }

    /** Returns a target whose texels are these words. */
    DeviceImage image(Format format, int width, int... texels) {
        int height = texels.length / width;
        DeviceImage image = target(format, width, height);
        DeviceBuffer source = words(texels);
        run(encoder -> encoder.copyToImage(source, 0, image, ClearValue.COLOR, 0, 0, width, height));
        return image;
    }

    /** Reads an image whose texels are words. */
    int[] read(DeviceImage image) {
        return read(image, ClearValue.COLOR, Integer.BYTES);
    }

    /** Reads one aspect, whose texels are widened to words. */
    int[] read(DeviceImage image, int aspect, int texelBytes) {
        int width = ((VulkanImage) image).width;
        int height = ((VulkanImage) image).height;
        DeviceBuffer buffer = buffer(width * height * texelBytes + Integer.BYTES);
        run(encoder -> encoder.copyFromImage(buffer, 0, image, aspect, 0, 0, width, height));
        int mask = -1 >>> (Integer.SIZE - Byte.SIZE * texelBytes);
        return IntStream.range(0, width * height)
                .map(texel -> buffer.mapped().getInt(texel * texelBytes) & mask)
                .toArray();
    }

    DeviceProgram program(String vertex, String fragment, Consumer<ShaderInterface> uses) {
        return program(List.of(compile(ShaderStage.VERTEX, vertex), compile(ShaderStage.FRAGMENT, fragment)), uses);
    }

    DeviceProgram kernel(String compute, Consumer<ShaderInterface> uses) {
        return program(List.of(compile(ShaderStage.COMPUTE, compute)), uses);
    }

    DevicePipeline compute(String compute, Consumer<ShaderInterface> uses) {
        return own(device.createComputePipeline(kernel(compute, uses), 1, 0));
    }

    DevicePipeline pipeline(PipelineRecipe recipe) {
        return own(recipe.built(device.preparePipeline(recipe.description()).get()));
    }

    /** Returns a pipeline that runs a fragment shader on the whole viewport. */
    DevicePipeline fullScreen(TestPass pass, String fragment, Consumer<ShaderInterface> uses) {
        return pipeline(new PipelineRecipe(program(FULL_SCREEN, fragment, uses), pass));
    }

    /** Encodes the next batch and returns its ticket. */
    long encode(Consumer<Encoder> commands) {
        Encoder encoder = device.begin(ticket + 1);
        commands.accept(encoder);
        encoder.finish();
        return ++ticket;
    }

    /** Encodes and submits a batch, and waits for it. */
    void run(Consumer<Encoder> commands) {
        device.submit(encode(commands));
        await();
    }

    void await() {
        assertThat(device.await(ticket, PATIENCE_NANOS)).isTrue();
    }

    /** Returns how many validation messages have come since the last call, and excuses them. */
    long takeMessages() {
        long earlier = expectedMessages;
        expectedMessages = count(Counter.VALIDATION_ERRORS);
        return expectedMessages - earlier;
    }

    long count(Counter counter) {
        return tally.totals().get(counter);
    }

    @Override
    public void close() {
        resources.forEach(DeviceResource::destroy);
        device.close();
        assertThat(takeMessages()).as("validation messages; see the log").isZero();
    }

    static ClearValue clear(int aspects, int... words) {
        ClearValue value = new ClearValue();
        value.aspects = aspects;
        System.arraycopy(words, 0, value.words, 0, words.length);
        return value;
    }

    private int[] compile(ShaderStage stage, String glsl) {
        return device.compile(stage, "#version 450\n" + glsl);
    }

    private DeviceProgram program(List<int[]> stages, Consumer<ShaderInterface> uses) {
        ShaderInterface shaderInterface = new ShaderInterface();
        uses.accept(shaderInterface);
        return own(device.createProgram(stages, shaderInterface));
    }

    static ByteBuffer direct(int... words) {
        ByteBuffer bytes =
                ByteBuffer.allocateDirect(words.length * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asIntBuffer().put(words);
        return bytes;
    }
}
