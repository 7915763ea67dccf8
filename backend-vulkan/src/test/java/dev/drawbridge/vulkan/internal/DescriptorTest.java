package dev.drawbridge.vulkan.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Counter;
import dev.drawbridge.Format;
import dev.drawbridge.Option;
import dev.drawbridge.spi.device.DeviceBuffer;
import dev.drawbridge.spi.device.DeviceImage;
import dev.drawbridge.spi.device.DevicePipeline;
import dev.drawbridge.spi.device.Encoder;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DescriptorTest {
    private static final int WIDTH = 100;
    private static final int STRIDE_BYTES = 256;
    private static final String SHOW_WORD = """
            layout(binding = 32) readonly buffer Word { uint word; };
            layout(location = 0) out uint color;
            void main() { color = word; }""";

    @Test
    void aTinyCacheServesSeveralBatchesInFlight() {
        int rows = 40;
        int inFlight = 4;
        try (Rig rig = new Rig(Rig.VALIDATED.with(Option.DESCRIPTOR_SETS, 7))) {
            DeviceImage target = rig.target(Format.R32_UINT, WIDTH, rows);
            TestPass pass = new TestPass(WIDTH, rows).with(0, Format.R32_UINT, target);
            DevicePipeline pipeline = rig.fullScreen(pass, SHOW_WORD, uses -> uses.storageMask = 1);
            DeviceBuffer words = rig.buffer(WIDTH * rows * STRIDE_BYTES);
            IntStream.range(0, WIDTH * rows).forEach(pixel -> words.mapped().putInt(pixel * STRIDE_BYTES, pixel));
            for (int firstRow = 0; firstRow < rows; firstRow += inFlight) {
                // All are encoded before any is submitted, so none can be complete by luck when its sets are retired.
                long[] tickets = IntStream.range(firstRow, firstRow + inFlight)
                        .mapToLong(row -> rig.encode(encoder -> drawRow(encoder, pass, pipeline, words, row)))
                        .toArray();
                Arrays.stream(tickets).forEach(rig.device::submit);
                rig.await();
            }
            assertThat(rig.read(target))
                    .isEqualTo(IntStream.range(0, WIDTH * rows).toArray());
            assertThat(rig.count(Counter.DESCRIPTOR_SETS)).isEqualTo((long) WIDTH * rows);
            assertThat(rig.device.descriptors.pools.poolCount())
                    .as("pools of 16 sets are used again")
                    .isLessThan(2 * inFlight * WIDTH / 16);
        }
    }

    @Test
    void setsOutlastBatchesButNotTheirResources() {
        try (Rig rig = new Rig()) {
            DeviceImage target = rig.target(Format.R32_UINT, WIDTH, 1);
            TestPass pass = new TestPass(WIDTH, 1).with(0, Format.R32_UINT, target);
            DevicePipeline pipeline = rig.fullScreen(pass, SHOW_WORD, uses -> uses.storageMask = 1);
            for (int round = 1; round <= 3; round++) {
                int value = round;
                DeviceBuffer words = rig.words(IntStream.range(0, WIDTH * STRIDE_BYTES / 4)
                        .map(word -> value)
                        .toArray());
                rig.run(encoder -> drawRow(encoder, pass, pipeline, words, 0));
                rig.run(encoder -> drawRow(encoder, pass, pipeline, words, 0));
                words.destroy();
                assertThat(rig.read(target)).containsOnly(value);
                assertThat(rig.count(Counter.DESCRIPTOR_SETS)).isEqualTo(round * (long) WIDTH);
            }
        }
    }

    private static void drawRow(Encoder encoder, TestPass pass, DevicePipeline pipeline, DeviceBuffer words, int row) {
        pass.begin(encoder, pipeline);
        for (int x = 0; x < WIDTH; x++) {
            encoder.storage(0, words, (row * (long) WIDTH + x) * STRIDE_BYTES, 4);
            encoder.scissor(x, row, 1, 1);
            encoder.draw(0, 3, 0, 1);
        }
        encoder.endPass();
    }
}
