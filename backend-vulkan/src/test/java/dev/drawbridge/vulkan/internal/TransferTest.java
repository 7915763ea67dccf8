package dev.drawbridge.vulkan.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Format;
import dev.drawbridge.format.Limits;
import dev.drawbridge.spi.ClearValue;
import dev.drawbridge.spi.device.DeviceBuffer;
import dev.drawbridge.spi.device.DeviceImage;
import dev.drawbridge.spi.device.Encoder;
import dev.drawbridge.spi.device.ImageShape;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class TransferTest {
    private final Rig rig = new Rig();

    @AfterEach
    void close() {
        rig.close();
    }

    @Test
    void copiesAndFills() {
        DeviceBuffer first = rig.words(0x04030201, 0x08070605);
        DeviceBuffer second = rig.words(9, 10);
        DeviceBuffer result = rig.buffer(24);
        rig.run(encoder -> {
            encoder.copy(first, 1, result, 0, 3);
            encoder.copy(first, 4, result, 4, 4);
            encoder.copy(second, 4, result, 8, 4);
            encoder.fill(result, 12, 8, -2);
            encoder.copy(result, 20, second, 0, 4);
        });
        assertThat(Rig.wordsOf(result)).containsExactly(0x040302, 0x08070605, 10, -2, -2, 0);
        assertThat(Rig.wordsOf(second)).containsExactly(0, 10);
    }

    @Test
    void joinsMoreCopiesThanOneCommandHolds() {
        int words = 1000;
        DeviceBuffer source = rig.words(IntStream.range(0, words).toArray());
        DeviceBuffer reversed = rig.buffer(4 * words);
        rig.run(encoder -> IntStream.range(0, words)
                .forEach(word -> encoder.copy(source, 4L * word, reversed, 4L * (words - 1 - word), 4)));
        assertThat(Rig.wordsOf(reversed))
                .isEqualTo(
                        IntStream.range(0, words).map(word -> words - 1 - word).toArray());
    }

    @Test
    void copiesRectanglesOfImages() {
        DeviceImage source = rig.image(Format.R32_UINT, 3, 1, 2, 3, 4, 5, 6, 7, 8, 9);
        DeviceImage copy = rig.own(rig.device.createImage(ImageShape.flat(Format.R32_UINT, 4, 3, false, false)));
        DeviceBuffer patch = rig.words(0, 0, 0, 0, 50, 51);
        DeviceBuffer corner = rig.buffer(32);
        rig.run(encoder -> {
            encoder.clearImage(copy, Rig.clear(ClearValue.COLOR, 99));
            encoder.barrier(Encoder.TRANSFERS);
            encoder.copyImage(source, copy, 1, 2, 2, 1);
            encoder.copyToImage(patch, 16, copy, ClearValue.COLOR, 3, 1, 1, 2);
            encoder.barrier(Encoder.TRANSFERS);
            encoder.copyFromImage(corner, 16, copy, ClearValue.COLOR, 2, 1, 2, 2);
        });
        assertThat(rig.read(copy)).containsExactly(99, 99, 99, 99, 99, 99, 99, 50, 99, 8, 9, 51);
        assertThat(Rig.wordsOf(corner)).containsExactly(0, 0, 0, 0, 99, 50, 9, 51);
    }

    @Test
    void packsChannelsFromTheLowestBitsUp() {
        Map<Format, Integer> opaqueRed = Map.of(
                Format.RGBA8_UNORM, 0xFF0000FF,
                Format.BGRA8_UNORM, 0xFFFF0000,
                Format.B5G6R5_UNORM, 0xF800,
                Format.B5G5R5A1_UNORM, 0xFC00,
                Format.RGB10A2_UNORM, 0xC00003FF,
                Format.RG11B10_FLOAT, 0x3C0,
                Format.RG16_FLOAT, 0x3C00);
        int one = Float.floatToIntBits(1);
        opaqueRed.forEach((format, texel) -> {
            DeviceImage image = rig.own(rig.device.createImage(ImageShape.flat(format, 1, 1, false, false)));
            rig.run(encoder -> encoder.clearImage(image, Rig.clear(ClearValue.COLOR, one, 0, 0, one)));
            assertThat(rig.read(image, ClearValue.COLOR, format.texelBytes()))
                    .as(format.name())
                    .containsExactly(texel);
        });
    }

    @Test
    void carriesTheBytesOfEveryColorFormat() {
        int[] bytes = new Random(1).ints(16).map(word -> word & 0x3B3B3B3B).toArray();
        DeviceBuffer source = rig.words(bytes);
        for (Format format : Format.values()) {
            if (!format.hasDepth()) {
                int width = 64 / format.texelBytes();
                DeviceImage image = rig.own(
                        rig.device.createImage(ImageShape.flat(format, width, 1, rig.device.canRender(format), false)));
                DeviceBuffer result = rig.buffer(64);
                rig.run(encoder -> {
                    encoder.copyToImage(source, 0, image, ClearValue.COLOR, 0, 0, width, 1);
                    encoder.barrier(Encoder.TRANSFERS);
                    encoder.copyFromImage(result, 0, image, ClearValue.COLOR, 0, 0, width, 1);
                });
                assertThat(Rig.wordsOf(result)).as(format.name()).isEqualTo(bytes);
            }
        }
    }

    @Test
    void storesTimestampsInQueriesUsedBefore() {
        DeviceBuffer stamps = rig.buffer(40);
        int last = Limits.QUERIES - 1;
        rig.run(encoder -> {
            encoder.timestamp(last - 1);
            encoder.timestamp(last);
            encoder.copyQueries(last - 1, 2, stamps, 8);
            encoder.timestamp(last);
            encoder.copyQueries(last, 1, stamps, 24);
        });
        rig.run(encoder -> {
            encoder.timestamp(last);
            encoder.copyQueries(last, 1, stamps, 32);
        });
        long[] ticks = new long[5];
        stamps.mapped().asLongBuffer().get(ticks);
        assertThat(ticks).startsWith(0).isSorted();
        assertThat(ticks[1]).isPositive().isLessThan(ticks[4]);
    }
}
