package dev.drawbridge.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Counter;
import dev.drawbridge.Format;
import dev.drawbridge.IndexType;
import dev.drawbridge.LogicOp;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Primitive;
import dev.drawbridge.Recorder;
import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import dev.drawbridge.Texture;
import dev.drawbridge.TextureSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Long runs of like draws, disturbed now and then in every way, leave the bytes that the plain paths do. */
class StreakTest {
    private static final int STEPS = Integer.getInteger("streaks.steps", 2500);
    private static final long VERTICES = Guest.RAM + 0xFF00;
    private static final long INDICES = Guest.RAM + 0x2_0000;
    private static final long UNIFORMS = Guest.RAM + 0x2_1000;
    private static final int POINTS = 64;
    private static final Surface SCREEN =
            Surface.of(Guest.SCREEN.address(), Format.RGBA8_UNORM, Guest.SIDE, Guest.SIDE);
    private static final Surface OTHER = Surface.of(Guest.OTHER.address(), Format.RGBA8_UNORM, Guest.SIDE, Guest.SIDE);
    private static final Surface TEXELS = Surface.of(Guest.RAM + 0x3_0000, Format.RGBA8_UNORM, Guest.SIDE, Guest.SIDE);
    private static final List<TextureSource> SOURCES = List.of(
            TEXELS, TEXELS, Texture.of(TEXELS.address(), Format.RGBA8_UNORM, Guest.SIDE, Guest.SIDE), OTHER, SCREEN);

    /** Each draw flips bits of its pixels, so that none hides a wrong one before it. */
    private static final String FRAGMENT = """
            layout(location = 0) flat in uint value;
            DB_UNIFORMS(0) Draw { uint first; uvec3 rest; };
            DB_TEXTURE(0, sampler2D, source);
            DB_COLOR(0, vec4, color);
            void main() { color = unpackUnorm4x8((value ^ packUnorm4x8(dbTexel(source, dbPixel()))) * %du + first + rest.z); }
            """;

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void leavesWhatThePlainPathsDo(boolean validated) {
        Options fast = Options.DEFAULTS.with(Option.MEMORY_BUDGET_BYTES, validated ? 0 : 300_000);
        try (Guest plain = Guest.unvalidated(Options.DEFAULTS.withShortcuts(false));
                Guest guest = validated ? new Guest(fast, TamperedBackend.holdingBack()) : Guest.unvalidated(fast)) {
            assertThat(run(guest, validated ? 1 : 2)).isEqualTo(run(plain, validated ? 1 : 2));
            assertThat(plain.count(Counter.STREAK_DRAWS) + plain.count(Counter.PUSHED_UNIFORMS))
                    .isZero();
            if (!guest.gpu.device().driver().matches("llvmpipe Mesa (?!22).*")) {
                assertThat(guest.count(Counter.PUSHED_UNIFORMS)).isPositive();
            }
            assertThat(guest.count(Counter.STREAK_DRAWS)).isGreaterThan(STEPS / 4);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "DB_UNIFORMS(0) Draw { uvec4 words; };\n#define VALUE words[dbPixel().x & 3]",
                "#extension GL_EXT_shader_16bit_storage : require\nDB_UNIFORMS(0) Draw { uint before; uint16_t word; };\n#define VALUE uint(word)"
            })
    void aBlockThatPushConstantsCannotStandForStaysABlock(String block) {
        try (Guest guest = new Guest()) {
            guest.use(Guest.QUAD, block + "\nDB_COLOR(0, uvec4, color); void main() { color = uvec4(VALUE); }");
            guest.recorder.uniforms(0, Guest.words(5, 6, 7, 8));
            guest.recorder.draw(Primitive.TRIANGLE_STRIP, 0, 4);
            assertThat(guest.pixel(1, 0)).isEqualTo(6);
            assertThat(guest.count(Counter.PUSHED_UNIFORMS)).isZero();
        }
    }

    /** Returns a hash of each read-back. */
    private static List<Integer> run(Guest guest, long seed) {
        Random random = new Random(seed);
        Recorder recorder = guest.recorder;
        List<Integer> seen = new ArrayList<>();
        for (int point = 0; point < POINTS; point++) {
            rewritePoint(guest, point, random);
            guest.write(INDICES + 4L * point, random.nextInt(8));
        }
        guest.usePoints("value");
        guest.use(Guest.POINTS, FRAGMENT.formatted(3));
        recorder.colorTarget(0, SCREEN);
        recorder.logicOp(LogicOp.XOR);
        recorder.texture(0, TEXELS, Sampler.NEAREST);
        recorder.uniforms(0, Guest.words(1));
        recorder.vertices(0, VERTICES, Guest.POINT_BYTES);
        recorder.indices(IndexType.UINT32, INDICES);
        boolean indexed = false;
        for (int step = 0; step < STEPS; step++) {
            if (random.nextInt(3) == 0) {
                changeData(recorder, random);
            }
            if (random.nextInt(8) == 0) {
                disturb(guest, random, seen);
            }
            indexed ^= random.nextInt(30) == 0;
            if (indexed) {
                recorder.drawIndexed(Primitive.POINTS, random.nextInt(8), 1 + random.nextInt(4), random.nextInt(8));
            } else {
                recorder.draw(
                        Primitive.POINTS, random.nextInt(8), 1 + random.nextInt(4), 0, random.nextInt(20) == 0 ? 3 : 1);
            }
        }
        seen.add(Arrays.hashCode(guest.read(Guest.RAM, guest.ram.capacity())));
        return seen;
    }

    private static void changeData(Recorder recorder, Random random) {
        switch (random.nextInt(8)) {
            case 0 -> recorder.uniforms(0, UNIFORMS, 28);
            case 1, 2 ->
                recorder.uniforms(0, Guest.words(random.ints(7).toArray()).limit(1 + random.nextInt(28)));
            case 5 ->
                recorder.texture(
                        0, SOURCES.get(random.nextInt(random.nextInt(4) == 0 ? SOURCES.size() : 4)), Sampler.NEAREST);
            case 3 -> recorder.indices(IndexType.UINT32, INDICES + 4L * random.nextInt(32));
            case 4 ->
                recorder.vertices(
                        0,
                        Guest.words(random.ints(2 * POINTS)
                                .map(word -> word & 0x0F0F)
                                .toArray()),
                        Guest.POINT_BYTES);
            default ->
                recorder.vertices(
                        0, VERTICES + (long) Guest.POINT_BYTES * random.nextInt(POINTS - 16), Guest.POINT_BYTES);
        }
    }

    private static void disturb(Guest guest, Random random, List<Integer> seen) {
        Recorder recorder = guest.recorder;
        Surface some = List.of(SCREEN, OTHER, TEXELS).get(random.nextInt(3));
        switch (random.nextInt(14)) {
            case 0, 1 -> rewritePoint(guest, random.nextInt(POINTS), random);
            case 2, 3 ->
                guest.write(
                        some.address() + 4L * random.nextInt(128),
                        random.ints(128).toArray());
            case 4 -> guest.write(UNIFORMS, random.nextInt());
            case 5 -> seen.add(Arrays.hashCode(guest.read(some.address(), (int) some.sizeBytes())));
            case 6 -> recorder.copy(some.address(), random.nextBoolean() ? UNIFORMS : TEXELS.address(), 64);
            case 7 -> recorder.texture(0, SOURCES.get(random.nextInt(SOURCES.size())), Sampler.NEAREST);
            case 8 -> guest.use(Guest.POINTS, FRAGMENT.formatted(random.nextBoolean() ? 3 : 5));
            case 9 -> recorder.colorTarget(0, random.nextBoolean() ? SCREEN : OTHER);
            case 10 -> recorder.scissor(0, 0, 8 + random.nextInt(9), Guest.SIDE);
            case 11 -> guest.memory.restored();
            case 12 -> recorder.texture(0, TEXELS, Sampler.NEAREST);
            default -> recorder.submit();
        }
    }

    private static void rewritePoint(Guest guest, int point, Random random) {
        guest.writePoint(
                VERTICES + (long) point * Guest.POINT_BYTES,
                random.nextInt(Guest.SIDE),
                random.nextInt(Guest.SIDE),
                random.nextInt());
    }
}
