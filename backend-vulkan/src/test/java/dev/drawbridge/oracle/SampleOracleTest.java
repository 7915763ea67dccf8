package dev.drawbridge.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Access;
import dev.drawbridge.Blend;
import dev.drawbridge.ByteSwap;
import dev.drawbridge.Compare;
import dev.drawbridge.Counter;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.Drawbridge;
import dev.drawbridge.Format;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Primitive;
import dev.drawbridge.Program;
import dev.drawbridge.Recorder;
import dev.drawbridge.Rect;
import dev.drawbridge.Sampler;
import dev.drawbridge.Stencil;
import dev.drawbridge.Surface;
import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.GuestMemory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Generated commands under a render scale and with multisampling, against the {@link SampleModel}. Every sample of a draw differs, and a texture is read at
 * another sample than the one drawn, so a lost one soon reaches guest memory. {@code -Dsamples.steps=N} makes it longer, and {@code -Dsamples.setups=N} adds devices with random options.
 */
class SampleOracleTest {
    private static final int STEPS = Integer.getInteger("samples.steps", 200);
    private static final int RAM_BYTES = 4096;
    private static final int WIDTH = 12;
    private static final int MAX_DEPTH = (1 << 24) - 1;
    private static final Stencil COUNTING =
            new Stencil(Compare.ALWAYS, Stencil.Op.KEEP, Stencil.Op.INVERT, Stencil.Op.INCREMENT_WRAP, 0xFF, 0xFF);
    private static final List<Format> COLORS =
            List.of(Format.RGBA8_UINT, Format.RGBA8_UINT, Format.RG8_UINT, Format.R8_UINT);
    private static final List<Format> BLITTED =
            List.of(Format.RGBA8_UINT, Format.D24_S8, Format.S8_D24, Format.D16_UNORM, Format.R5G6B5_UNORM);

    private static final String CONSTANTS =
            "DB_PUSH_CONSTANTS Draw { vec4 corners; ivec2 shift; ivec2 size; uint salt; float depth; };\n";

    private static final String QUAD = CONSTANTS + """
            void main() { gl_Position = vec4(mix(corners.xy, corners.zw, bvec2(gl_VertexIndex & 1, gl_VertexIndex & 2)), 0, 1); }
            """;

    private static final String PAINT = CONSTANTS + """
            DB_TEXTURE(0, usampler2D, source);
            DB_COLOR(0, uvec4, color);
            void main() {
                ivec2 here = ivec2(gl_FragCoord.xy);
                ivec2 there = (here + shift) % (size * dbRenderScale());
                uvec4 texel = texelFetch(source, there * textureSize(source, 0) / (size * dbRenderScale()), 0);
                color = (texel.r + texel.g * 3 + uint(here.x * 5 + here.y * 17) * salt + uvec4(0, 1, 2, 3)) & 255;
                gl_FragDepth = depth;
            }
            """;

    private static final String INCREMENT = """
            layout(local_size_x = 1) in;
            DB_STORAGE(0) Words { uint words[]; };
            void main() { words[gl_WorkGroupID.x] += 0x01010101; }
            """;

    private final List<Surface> known = new ArrayList<>();
    private final List<String> log = new ArrayList<>();
    private final GuestMemory memory = GuestMemory.create();
    private Dice dice;
    private byte[] ram;
    private SampleModel model;
    private Recorder recorder;
    private @Nullable Surface lastTarget;

    private static List<Options> setups() {
        Options twice = Options.DEFAULTS.with(Option.RENDER_SCALE, 2);
        return List.of(
                twice.with(Option.VALIDATION, true),
                twice.with(Option.RENDER_SCALE, 3)
                        .with(Option.MEMORY_BUDGET_BYTES, 1 << 20)
                        .with(Option.DEPTH_24, false),
                twice.with(Option.RENDER_SCALE, 4)
                        .with(Option.MEMORY_BUDGET_BYTES, 1)
                        .withShortcuts(false),
                Options.DEFAULTS.with(Option.VALIDATION, true).with(Option.EAGER, true));
    }

    private static IntStream numbers() {
        return IntStream.range(0, setups().size() + Integer.getInteger("samples.setups", 0));
    }

    @ParameterizedTest
    @MethodSource("numbers")
    void everySampleIsWhatTheRuleGives(int setup) {
        long seed = setup + Long.getLong("samples.seed", 0);
        Options options = setup < setups().size()
                ? setups().get(setup)
                : Setup.random(seed, any -> any).options();
        dice = new Dice(seed);
        ram = dice.data(RAM_BYTES).copy(RAM_BYTES);
        model = new SampleModel(options.get(Option.RENDER_SCALE).intValue(), ram);
        memory.map(0, Backing.of(ram));
        try (Drawbridge gpu = Drawbridge.builder(memory).options(options).open()) {
            recorder = gpu.recorder();
            Program paint = gpu.program(QUAD, PAINT);
            Program increment = gpu.computeProgram(INCREMENT);
            for (int step = 0; step < STEPS; step++) {
                switch (dice.below(13)) {
                    case 0, 1 -> store();
                    case 2, 3 -> copy();
                    case 4, 5 -> blit();
                    case 6 -> increment(increment);
                    case 7 -> check();
                    case 8 -> clear();
                    default -> paint(paint);
                }
            }
            check();
            assertThat(gpu.totals().get(Counter.SAMPLE_SAVES) > 0).isEqualTo(model.scale > 1);
            assertThat(gpu.totals().get(Counter.MULTISAMPLE_LOADS)).isPositive();
            assertThat(gpu.totals().get(Counter.MULTISAMPLE_STORES)).isPositive();
            assertThat(gpu.totals().get(Counter.VALIDATION_ERRORS)).isZero();
        }
    }

    private void check() {
        memory.acquire(0, RAM_BYTES);
        assertThat(ram).as(() -> String.join("\n", log)).isEqualTo(model.guestBytes());
    }

    private int address() {
        return dice.below(3) * 640 + dice.oneOf(0, 0, 4 * WIDTH * dice.below(4) + 4 * dice.below(4), dice.below(200));
    }

    private Surface surface(Format format) {
        List<Surface> like =
                known.stream().filter(surface -> surface.format() == format).toList();
        if (!like.isEmpty() && dice.percent(60)) {
            return dice.pickRecent(like);
        }
        Surface surface = Surface.of(
                address(),
                format,
                dice.between(3, WIDTH) & dice.oneOf(-1, -2, -2),
                dice.between(2, 8) & dice.oneOf(-1, -2, -2));
        surface = dice.percent(20) ? surface.withTiling(dice.pick(Layouts.ONE_TO_ONE)) : surface.withPitch(4 * WIDTH);
        known.add(surface.withSwap(dice.percent(20) ? Layouts.anySwap(dice) : ByteSwap.NONE));
        return known.get(known.size() - 1);
    }

    private Surface surface(Format format, int samples) {
        return withSamples(surface(format), samples);
    }

    /** Returns the surface of which another is the larger one, but for an odd column or row. */
    private static Surface withSamples(Surface larger, int samples) {
        return samples == 1
                ? larger
                : Surface.of(larger.address(), larger.format(), larger.width() / 2, larger.height() * 2 / samples)
                        .withSamples(samples)
                        .withTiling(larger.tiling())
                        .withSwap(larger.swap())
                        .withPitch(larger.pitchBytes());
    }

    /** Often has the same texels as the last, so that they are drawn both as samples and as pixels. */
    private Surface target() {
        if (lastTarget == null || dice.percent(60)) {
            lastTarget = surface(dice.pick(COLORS));
        }
        return withSamples(lastTarget, samples());
    }

    private int samples() {
        return dice.oneOf(1, 1, 2, 4);
    }

    private Rect anyRect(int width, int height) {
        return dice.percent(50)
                ? new Rect(0, 0, width, height)
                : rect(Surface.of(0, Format.R8_UINT, width, height), dice.between(1, width), dice.between(1, height));
    }

    private Rect rect(Surface surface, int width, int height) {
        return new Rect(
                dice.below(surface.width() - width + 1), dice.below(surface.height() - height + 1), width, height);
    }

    private void store() {
        int address = address();
        byte[] bytes = dice.data(40).copy(dice.oneOf(1, 4, 40));
        log.add("store %d at %d".formatted(bytes.length, address));
        model.store(address, bytes);
        if (dice.percent(50)) {
            recorder.upload(address, ByteBuffer.wrap(bytes));
        } else {
            System.arraycopy(bytes, 0, ram, address, bytes.length);
            memory.written(address, bytes.length);
        }
    }

    private void increment(Program program) {
        int address = address() & -4;
        log.add("increment at " + address);
        byte[] bytes = new byte[4];
        int word = ByteBuffer.wrap(model.guestBytes())
                .order(ByteOrder.LITTLE_ENDIAN)
                .getInt(address);
        model.store(
                address,
                ByteBuffer.wrap(bytes)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .putInt(word + 0x01010101)
                        .array());
        recorder.program(program);
        recorder.storage(0, address, 4, Access.READ_WRITE);
        recorder.dispatch(1, 1, 1);
    }

    private void copy() {
        int source = address();
        int destination = address();
        int rows = dice.oneOf(1, 1, 5);
        int rowBytes = rows == 1 ? dice.between(1, 400) : dice.between(1, 4 * WIDTH);
        int pitch = dice.oneOf(4 * WIDTH, 4 * WIDTH, 8);
        log.add("copy %d rows of %d from %d to %d, pitch %d".formatted(rows, rowBytes, source, destination, pitch));
        model.copyRows(source, 4 * WIDTH, destination, pitch, rowBytes, rows);
        recorder.copy(source, 4 * WIDTH, destination, pitch, rowBytes, rows);
    }

    private void blit() {
        Format format = dice.pick(BLITTED);
        // The mean of fractions is rounded as a GPU likes.
        Surface source = surface(format, format == Format.R5G6B5_UNORM ? 1 : samples());
        Surface target = surface(format, source.samples() == 1 ? samples() : 1);
        Rect from = rect(
                source,
                dice.between(1, Math.min(source.width(), target.width())),
                dice.between(1, Math.min(source.height(), target.height())));
        Rect to = rect(target, from.width(), from.height());
        log.add("blit %s of %s to %s of %s".formatted(from, source, to, target));
        SampleModel before = model.copy();
        int right = (from.x() - to.x()) * model.scale;
        int down = (from.y() - to.y()) * model.scale;
        model.rasterize(
                target,
                to,
                (x, y, sample, unusedAcross, unusedDown) ->
                        model.set(target, x, y, sample, 0xF, before.texel(source, x + right, y + down, 0)));
        recorder.blit(source, from, target, to, Sampler.Filter.NEAREST);
    }

    private void clear() {
        Surface target = dice.percent(50) ? surface(Format.D24_S8, samples()) : target();
        Rect rect = anyRect(target.width(), target.height());
        int value = dice.below(256);
        int mask = !target.format().hasDepth() ? 0xF : dice.oneOf(0x7, 0x8);
        log.add("clear %s of %s, bytes %d".formatted(rect, target, mask));
        model.rasterize(
                target,
                rect,
                (x, y, sample, unusedAcross, unusedDown) -> model.set(target, x, y, sample, mask, value * 0x01010101));
        recorder.resetState();
        recorder.scissor(rect.x(), rect.y(), rect.width(), rect.height());
        if (mask == 0xF) {
            recorder.colorTarget(0, target);
            recorder.clearColor(0, value, value, value, value);
        } else {
            recorder.depthTarget(target);
            if (mask == 0x8) {
                recorder.clearStencil(value);
            } else {
                recorder.clearDepth((float) (value * 0x010101 / (double) MAX_DEPTH));
            }
        }
    }

    /** Draws a few rectangles with the same bindings. */
    private void paint(Program program) {
        Surface source = surface(dice.pick(COLORS), samples());
        Surface target = target();
        Surface other = surface(Format.D24_S8, target.samples());
        boolean apart = other.address() >= target.address() + target.sizeBytes()
                || target.address() >= other.address() + other.sizeBytes();
        Surface depth = apart && dice.percent(60) ? other : null;
        int mask = dice.oneOf(0xF, 0xF, 0x5);
        recorder.program(program);
        recorder.colorTarget(0, target);
        recorder.depthTarget(depth);
        recorder.depthStencil(DepthStencil.depth(Compare.LESS, true).withStencil(COUNTING, COUNTING));
        recorder.texture(0, source, Sampler.NEAREST);
        recorder.blend(0, Blend.OFF.withWriteMask(mask));
        int width = Math.min(target.width(), depth == null ? WIDTH : depth.width());
        int height = Math.min(target.height(), depth == null ? WIDTH : depth.height());
        Rect scissor = anyRect(width, height);
        for (int left = dice.oneOf(1, 1, 3); left > 0; left--) {
            scissor = dice.percent(70) ? scissor : anyRect(width, height);
            log.add("paint %s of %s and %s, mask %d, from %s".formatted(scissor, target, depth, mask, source));
            recorder.scissor(scissor.x(), scissor.y(), scissor.width(), scissor.height());
            draw(source.larger(), target, depth, new Rect(0, 0, width, height), scissor, mask);
        }
    }

    /** Returns an edge, in eighths of a host pixel, on which no sample lies. */
    private int edge(Surface target, int hostPixels) {
        return 8 * dice.below(hostPixels) + (target.samples() == 1 ? 2 : 2 * dice.below(4));
    }

    private void draw(Surface source, Surface target, @Nullable Surface depth, Rect area, Rect scissor, int mask) {
        int width = area.width() * model.scale;
        int height = area.height() * model.scale;
        int left = dice.percent(50) ? 0 : edge(target, width);
        int bottom = dice.percent(50) ? 8 * height : edge(target, height);
        int shiftX = dice.below(9);
        int shiftY = dice.below(9);
        int salt = dice.below(256) | 1;
        int z = dice.below(256) * 0x010101;
        SampleModel before = model.copy();
        model.rasterize(target, scissor, (x, y, sample, across, down) -> {
            if (across > left && down < bottom && (depth == null || passes(depth, x, y, sample, z))) {
                int texel = before.texel(
                        source,
                        (x + shiftX) % (source.width() * model.scale),
                        (y + shiftY) % (source.height() * model.scale),
                        0);
                int red = (texel & 0xFF) + (texel >> 8 & 0xFF) * 3 + (x * 5 + y * 17) * salt;
                model.set(
                        target,
                        x,
                        y,
                        sample,
                        mask,
                        (red & 0xFF) | (red + 1 & 0xFF) << 8 | (red + 2 & 0xFF) << 16 | (red + 3) << 24);
            }
        });
        ByteBuffer constants = ByteBuffer.allocate(40).order(ByteOrder.LITTLE_ENDIAN);
        constants
                .asFloatBuffer()
                .put(new float[] {left / (4f * width) - 1, -1, 1, bottom / (4f * height) - 1})
                .put(9, (float) (z / (double) MAX_DEPTH));
        constants.asIntBuffer().put(4, new int[] {shiftX, shiftY, source.width(), source.height(), salt});
        recorder.pushConstants(constants);
        recorder.draw(Primitive.TRIANGLE_STRIP, 0, 4);
    }

    private boolean passes(Surface depth, int x, int y, int sample, int z) {
        int held = model.texel(depth, x, y, sample);
        boolean passes = z < (held & MAX_DEPTH);
        model.set(depth, x, y, sample, 0xF, passes ? (held & ~MAX_DEPTH) + (1 << 24) + z : held ^ ~MAX_DEPTH);
        return passes;
    }
}
