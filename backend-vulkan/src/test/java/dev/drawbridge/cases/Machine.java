package dev.drawbridge.cases;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Access;
import dev.drawbridge.Counter;
import dev.drawbridge.Counters;
import dev.drawbridge.Drawbridge;
import dev.drawbridge.Format;
import dev.drawbridge.Options;
import dev.drawbridge.Primitive;
import dev.drawbridge.Program;
import dev.drawbridge.Recorder;
import dev.drawbridge.Surface;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.GuestMemory;
import dev.drawbridge.memory.MappingKind;
import dev.drawbridge.memory.WriteTracking;
import dev.drawbridge.oracle.Backends;
import dev.drawbridge.oracle.HoldBack;
import dev.drawbridge.oracle.WrappedBackend;
import dev.drawbridge.spi.device.Capabilities;
import dev.drawbridge.spi.device.Device;
import dev.drawbridge.spi.device.DeviceBackend;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A small console: RAM, a screen, and a CPU that keeps the contract in whichever configuration it runs. */
final class Machine implements AutoCloseable {
    static final int RED = 0xFF0000FF;
    static final int GREEN = 0xFF00FF00;
    static final int BLUE = 0xFFFF0000;
    static final int BLACK = 0;

    static final int RAM_BYTES = 64 * 1024;
    static final long A = 0x10_0000;
    static final long B = 0x20_0000;
    static final Surface SCREEN = Surface.of(0x30_0000, Format.RGBA8_UNORM, 8, 4);

    private static final Map<Integer, Character> LETTERS = Map.of(RED, 'R', GREEN, 'G', BLUE, 'B', BLACK, '.');

    private record Mapped(ByteBuffer bytes, Backing backing) {}

    final GuestMemory memory = GuestMemory.create();
    final Drawbridge bridge;
    final Recorder gpu;

    private final Configuration configuration;
    private final Map<Shader, Program> programs = new EnumMap<>(Shader.class);
    private final TreeMap<Long, Mapped> mappings = new TreeMap<>();
    private Capabilities capabilities;
    private Counters countsAtReset;

    Machine(Configuration configuration) {
        this(configuration, configuration.options(), device -> device);
    }

    Machine(Configuration configuration, Options options, UnaryOperator<Device> wrapper) {
        this.configuration = configuration;
        DeviceBackend backend = new WrappedBackend(Backends.named("vulkan"), device -> {
            capabilities = device.capabilities();
            return wrapper.apply(device);
        });
        bridge = Drawbridge.builder(memory)
                .backend(configuration.heldBack ? HoldBack.of(backend) : backend)
                .options(options)
                .open();
        gpu = bridge.recorder();
        reset();
    }

    /** Leaves nothing mapped but a black screen, which is the target, and starts counting afresh. */
    void reset() {
        List.copyOf(mappings.keySet()).forEach(this::unmap);
        map(SCREEN.address(), ByteBuffer.allocate((int) SCREEN.sizeBytes()));
        gpu.resetState();
        gpu.colorTarget(0, SCREEN);
        gpu.vertexLayout(VertexLayout.of(VertexFormat.FLOAT32_2));
        countsAtReset = bridge.totals();
    }

    long count(Counter counter) {
        return bridge.totals().get(counter) - countsAtReset.get(counter);
    }

    /** Without this the library bounds accesses itself, for which it reads indices and copies storage. */
    boolean deviceBoundsAccesses() {
        return capabilities.robustAccess();
    }

    boolean canImport() {
        return capabilities.importAlignmentBytes() != 0;
    }

    static ByteBuffer alignedMemory(int sizeBytes) {
        return ByteBuffer.allocateDirect(sizeBytes + RAM_BYTES)
                .alignedSlice(RAM_BYTES)
                .slice(0, sizeBytes);
    }

    /** Maps zeroed RAM: native if it is fenced, so that it is imported, and on the heap otherwise. */
    void map(long address) {
        map(
                address,
                configuration.kind == MappingKind.FENCED ? alignedMemory(RAM_BYTES) : ByteBuffer.allocate(RAM_BYTES));
    }

    void map(long address, ByteBuffer bytes) {
        map(address, new Mapped(bytes.order(ByteOrder.LITTLE_ENDIAN), Backing.of(bytes, configuration.tracking)));
    }

    private void map(long address, Mapped mapped) {
        memory.map(address, mapped.backing, 0, mapped.bytes.capacity(), configuration.kind);
        mappings.put(address, mapped);
    }

    void unmap(long address) {
        memory.unmap(address, mappings.remove(address).bytes.capacity());
    }

    /** Unmaps RAM, lets the host use it for something else, and maps it where it was. */
    void whileUnmapped(long address, Consumer<ByteBuffer> reuse) {
        Mapped mapped = mappings.get(address);
        unmap(address);
        reuse.accept(mapped.bytes);
        map(address, mapped);
    }

    /** Returns the host's view of guest bytes, with no regard for what the GPU is doing. */
    ByteBuffer peek(long address, int sizeBytes) {
        Map.Entry<Long, Mapped> entry = mappings.floorEntry(address);
        return entry.getValue()
                .bytes
                .slice((int) (address - entry.getKey()), sizeBytes)
                .order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Stores as the guest's CPU. */
    void write(long address, ByteBuffer data) {
        if (configuration.kind == MappingKind.FENCED) {
            sync();
        }
        if (configuration.tracking == WriteTracking.COMPARED) {
            memory.acquire(address, data.remaining());
        }
        peek(address, data.remaining()).put(data.duplicate());
        if (configuration.tracking == WriteTracking.REPORTED) {
            memory.written(address, data.remaining());
        }
    }

    /** Loads as the guest's CPU. */
    int[] read(long address, int sizeBytes) {
        memory.acquire(address, sizeBytes);
        return wordsOf(peek(address, sizeBytes));
    }

    static int[] wordsOf(ByteBuffer bytes) {
        return IntStream.range(0, bytes.remaining() / 4)
                .map(i -> bytes.getInt(4 * i))
                .toArray();
    }

    void sync() {
        bridge.await(gpu.submit());
    }

    void use(Shader shader, int first, int second) {
        gpu.program(programs.computeIfAbsent(shader, unused -> shader.compile(bridge)));
        gpu.pushConstants(Bytes.words(first, second));
    }

    /** Draws the {@linkplain Bytes#quad quad} at an address. */
    void drawQuad(long address, int color) {
        use(Shader.SOLID, color, 0);
        gpu.vertices(0, address, 8);
        gpu.draw(Primitive.TRIANGLE_STRIP, 0, 4);
    }

    /** Draws a quad of full height with the shader in use. */
    void drawBetween(float left, float right) {
        gpu.vertices(0, Bytes.quad(left, right), 8);
        gpu.draw(Primitive.TRIANGLE_STRIP, 0, 4);
    }

    void paint(float left, float right, int color) {
        use(Shader.SOLID, color, 0);
        drawBetween(left, right);
    }

    /** Has a dispatch add to each word of a range. */
    void add(long address, int words, int addend) {
        use(Shader.ADD, addend, 0);
        gpu.storage(0, address, 4L * words, Access.READ_WRITE);
        gpu.dispatch(words, 1, 1);
    }

    /** Returns the screen's distinct rows, a letter for each pixel: one row if all are the same. */
    String picture() {
        int[] pixels = read(SCREEN.address(), (int) SCREEN.sizeBytes());
        return IntStream.range(0, SCREEN.height())
                .mapToObj(y -> Arrays.stream(pixels, y * SCREEN.width(), (y + 1) * SCREEN.width())
                        .mapToObj(pixel -> LETTERS.getOrDefault(pixel, '?').toString())
                        .collect(Collectors.joining()))
                .distinct()
                .collect(Collectors.joining("/"));
    }

    @Override
    public void close() {
        bridge.close();
        assertThat(bridge.totals().get(Counter.VALIDATION_ERRORS))
                .as("validation messages in %s", configuration)
                .isZero();
    }
}
