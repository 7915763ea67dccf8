package dev.drawbridge.cases;

import static dev.drawbridge.cases.Machine.A;
import static dev.drawbridge.cases.Machine.B;
import static dev.drawbridge.cases.Machine.RAM_BYTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drawbridge.Access;
import dev.drawbridge.BadCommandException;
import dev.drawbridge.Counter;
import dev.drawbridge.Format;
import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import dev.drawbridge.Texture;
import dev.drawbridge.TextureSource;
import dev.drawbridge.memory.MappingKind;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Palettes that change for each sprite, and textures that are described loosely. */
class TextureCasesTest extends Cases {
    private static final long TARGET = 0x50_0000;
    private static final long ATLAS = 0x60_0000;
    private static final int SPRITES = 64;

    /** Fills RAM with words that count from 1. */
    private static void count(long address, int words) {
        machine.write(address, Bytes.words(IntStream.rangeClosed(1, words).toArray()));
    }

    private static void drawTo(int width, int height) {
        machine.map(TARGET);
        gpu.colorTarget(0, Surface.of(TARGET, Format.RGBA8_UNORM, width, height));
        machine.use(Shader.TEXTURED, 0, 0);
    }

    private static TextureSource rows(boolean asSurface, long address, int width, int height, int pitchBytes) {
        return asSurface
                ? Surface.of(address, Format.RGBA8_UNORM, width, height).withPitch(pitchBytes)
                : Texture.of(address, Format.RGBA8_UNORM, width, height).withPitch(pitchBytes);
    }

    @Test
    void anotherPaletteForEachSprite() {
        // A fenced palette cannot be rewritten without a wait, and the slow path is the same at any size.
        boolean onePass = configuration.shortcuts && configuration.kind == MappingKind.ORDERED;
        int side = configuration == Configuration.HELD_BACK ? 512 : 64;
        machine.map(ATLAS, ByteBuffer.allocate(side * side));
        ByteBuffer indices = Bytes.of(side * side);
        IntStream.range(0, side * side).forEach(at -> indices.put(at, (byte) (at % side + at / side)));
        machine.write(ATLAS, indices);
        drawTo(64, 64);
        gpu.texture(
                0, Texture.indexed(ATLAS, Texture.Encoding.INDEX8, side, side, A, Format.RGBA8_UNORM), Sampler.NEAREST);
        for (int frame = 1; frame <= 2; frame++) {
            for (int sprite = 0; sprite < SPRITES; sprite++) {
                int green = sprite << 8;
                machine.write(
                        A,
                        Bytes.words(IntStream.range(0, 256)
                                .map(index -> index | green)
                                .toArray()));
                gpu.scissor(sprite % 8 * 8, sprite / 8 * 8, 8, 8);
                machine.drawBetween(-1, 1);
            }
            assertThat(machine.read(TARGET, 64 * 64 * 4))
                    .isEqualTo(IntStream.range(0, 64 * 64)
                            .map(at -> (at % 64 + at / 64) | (at / 512 * 8 + at % 64 / 8) << 8)
                            .toArray());
            if (onePass) {
                assertThat(machine.count(Counter.RENDER_PASSES)).isEqualTo(frame);
                assertThat(machine.count(Counter.TEXTURE_LOADS)).isOne();
                assertThat(machine.count(Counter.PALETTE_LOOKUPS)).isEqualTo(SPRITES - 1);
                assertThat(machine.count(Counter.PALETTE_REUSES)).isEqualTo((frame - 1L) * SPRITES);
                assertThat(machine.count(Counter.UPLOADED_BYTES)).isLessThan(side * side + 100_000);
                assertThat(machine.count(Counter.BARRIERS)).isLessThan(30);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aPitchBelowTheWidth(boolean asSurface) {
        count(A, 256);
        drawTo(32, 8);
        gpu.texture(0, rows(asSurface, A, 32, 8, 30 * 4), Sampler.NEAREST);
        machine.drawBetween(-1, 1);
        int[] expected =
                IntStream.range(0, 256).map(at -> 30 * (at / 32) + at % 32 + 1).toArray();
        assertThat(machine.read(TARGET, 1024)).isEqualTo(expected);
        assertThat(machine.count(Counter.TEXTURE_LOADS)).isOne();

        // This word ends one row and starts the next.
        machine.write(A + 61 * 4, Bytes.words(777));
        machine.drawBetween(-1, 1);
        expected[32 + 31] = 777;
        expected[64 + 1] = 777;
        assertThat(machine.read(TARGET, 1024)).isEqualTo(expected);
        assertThat(machine.count(Counter.RENDER_PASSES)).isEqualTo(2);
    }

    @Test
    void overlappingRowsCannotBeWritten() {
        Surface overlapping = (Surface) rows(true, A, 32, 8, 30 * 4);
        assertThatThrownBy(() -> gpu.colorTarget(0, overlapping))
                .isInstanceOf(BadCommandException.class)
                .hasMessageContaining("pitch");
        assertThatThrownBy(() -> gpu.storageImage(0, overlapping, Access.READ))
                .isInstanceOf(BadCommandException.class)
                .hasMessageContaining("pitch");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aTextureThatRunsPastTheEndOfRam(boolean asSurface) {
        long address = B + RAM_BYTES - 1024;
        count(address, 256);
        drawTo(16, 16);
        gpu.texture(0, rows(asSurface, address, 16, 32, 64), Sampler.LINEAR);
        for (int draw = 0; draw < 3; draw++) {
            gpu.promise().readsWithin(0, 0, 0, 16, 16);
            machine.drawBetween(-1, 1);
        }
        assertThat(machine.read(TARGET, 1024))
                .isEqualTo(IntStream.rangeClosed(1, 256).toArray());
        assertThat(machine.count(Counter.TEXTURE_LOADS)).isOne();
        assertThat(machine.count(Counter.RENDER_PASSES)).isOne();

        gpu.promise().readsWithin(0, 0, 0, 16, 17);
        assertThatThrownBy(() -> machine.drawBetween(-1, 1)).hasMessageContaining("not mapped at 0x%x", B + RAM_BYTES);
        assertThatThrownBy(() -> machine.drawBetween(-1, 1)).hasMessageContaining("not mapped at 0x%x", B + RAM_BYTES);
    }

    /** The target starts at row 4 of what the texture seems to cover. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFrameThatIsSampledAsALargerTextureLeavesTheNextAlone(boolean promises) {
        Texture frame = Texture.of(A, Format.RGBA8_UNORM, 16, 16);
        count(A, 64);
        gpu.colorTarget(0, Surface.of(A + 256, Format.RGBA8_UNORM, 16, 4));
        gpu.texture(0, promises ? frame : frame.withDataSize(16, 4), Sampler.NEAREST);
        machine.use(Shader.TEXTURED, 0, 0);
        for (int draw = 0; draw < 20; draw++) {
            if (promises) {
                gpu.promise().readsWithin(0, 0, 0, 16, 4);
            }
            machine.drawBetween(-1, 1);
        }
        assertThat(machine.read(A + 256, 256))
                .isEqualTo(IntStream.rangeClosed(1, 64).toArray());
        if (configuration.shortcuts) {
            assertThat(machine.count(Counter.RENDER_PASSES)).isOne();
        }
    }
}
