package dev.drawbridge.examples.psx;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Counter;
import dev.drawbridge.Options;
import dev.drawbridge.examples.ValidatedDevice;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PlayStationGpuTest {
    private static final int STREAMS = Integer.getInteger("drawbridge.psxStreams", 10);
    private static final int[] WHOLE_AREA = {0xE300_0000, 0xE407_FFFF};

    private final SoftwareGpu model = new SoftwareGpu();
    private final List<Integer> wordsRead = new ArrayList<>();

    static Stream<Options> options() {
        // Without tile reads a draw is split where its promises say, so a false promise shows.
        return Stream.of(
                Options.DEFAULTS, Options.DEFAULTS.with("tileReads", "off"), Options.DEFAULTS.withShortcuts(false));
    }

    @ParameterizedTest
    @MethodSource("options")
    void randomCommandsGiveWhatTheModelGives(Options options) {
        try (ValidatedDevice device = ValidatedDevice.open(options);
                PlayStationGpu gpu = new PlayStationGpu(device.memory(), device.bridge())) {
            runOnBoth(gpu, RandomCommands.noise(1));
            for (int seed = 0; seed < STREAMS; seed++) {
                runOnBoth(gpu, RandomCommands.stream(seed, 100));
                gpu.verticalSync();
                VramAssert.assertSame("seed " + seed, gpu.vram(), model.vram, 0xFFFF);
            }
            assertThat(wordsRead).isNotEmpty().isEqualTo(model.wordsRead);
        }
    }

    @Test
    void commandsAsLargeAsVramWrapAndTheRingOfPrimitivesToo() {
        assertMatchesModel(gpu -> {
            runOnBoth(gpu, RandomCommands.noise(2));
            runOnBoth(gpu, RandomCommands.noise(3));
            runOnBoth(gpu, 0x8000_0000, 0x0123_0045, 0x0023_0345, 0);
            runOnBoth(gpu, 0x3200_00FF, 0, 0x00_FF00, 0x0000_03FF, 0xFF_0000, 0x01FF_0200); // As far as may be.
            runOnBoth(gpu, 0x2000_00FF, 0x0000_07FF, 0x0000_03FF, 0x01FF_0200); // One pixel too wide.
            runOnBoth(gpu, 0x2000_00FF, 0, 0x0000_03FF, 0x0200_0200); // One pixel too high.
            runOnBoth(gpu, 0x0212_3456, 0x01F0_0200, 0x0020_03FF);
        });
    }

    @Test
    void oneDrawUsesAStalePaletteAndOverwritesTheNextOne() {
        assertMatchesModel(gpu -> {
            runOnBoth(gpu, 0xE100_000A);
            for (int row = 480; row < 500; row += 10) {
                runOnBoth(gpu, 0x7D00_0000, row, row << 22); // A sprite loads the palette in this row.
                runOnBoth(gpu, 0x0200_00FF, row << 16, 0x0001_0010); // A fill overwrites it.
                gpu.verticalSync();
                runOnBoth(gpu, 0x7D00_0000, 32 << 16 | row, row << 22);
            }
        });
    }

    @Test
    void aTextureWindowReachesPixelsThatWereJustDrawn() {
        assertMatchesModel(gpu -> {
            runOnBoth(gpu, 0xE100_010A, 0xE200_4010); // 15-bit texels at x = 640, with 128 added to U.
            runOnBoth(gpu, 0x0200_00FF, 640 + 128, 0x0010_0010);
            runOnBoth(gpu, 0x7D00_0000, 0, 0);
        });
    }

    @Test
    void resetsEndACommandAndKeepWhatWasUploaded() {
        try (ValidatedDevice device = ValidatedDevice.open(Options.DEFAULTS);
                PlayStationGpu gpu = new PlayStationGpu(device.memory(), device.bridge())) {
            IntStream.of(0xE600_0001, 0xA000_0000, 0, 0x0001_0008, 0x0002_0001).forEach(gpu::gp0);
            gpu.gp1(0x0100_0000);
            IntStream.of(0xA000_0000, 2, 0x0001_0001, 3, 0x2000_0000, 0).forEach(gpu::gp0);
            gpu.gp1(0x0000_0000);
            IntStream.of(0xA000_0000, 3, 0x0001_0001, 4).forEach(gpu::gp0);

            assertThat(gpu.vram()).startsWith(0x8001, 0x8002, 0x8003, 4, 0);
        }
    }

    @Test
    void primitivesThatReadNothingOfEachOtherShareADraw() {
        try (ValidatedDevice device = ValidatedDevice.open(Options.DEFAULTS);
                PlayStationGpu gpu = new PlayStationGpu(device.memory(), device.bridge())) {
            runOnBoth(gpu, WHOLE_AREA);
            runOnBoth(gpu, 0xE100_000A);
            for (int i = 0; i < 500; i++) {
                runOnBoth(gpu, 0x7E80_8080, i, (480 + i % 4) << 22); // Blended sprites, each with a new palette.
            }
            gpu.verticalSync();

            assertThat(device.bridge().totals().get(Counter.DRAWS)).isEqualTo(1);
        }
    }

    /** Starts the commands on VRAM that is full of noise. */
    private void assertMatchesModel(Consumer<PlayStationGpu> commands) {
        try (ValidatedDevice device = ValidatedDevice.open(Options.DEFAULTS);
                PlayStationGpu gpu = new PlayStationGpu(device.memory(), device.bridge())) {
            runOnBoth(gpu, RandomCommands.noise(1));
            runOnBoth(gpu, WHOLE_AREA);
            gpu.verticalSync();
            commands.accept(gpu);
            VramAssert.assertSame("VRAM", gpu.vram(), model.vram, 0xFFFF);
        }
    }

    private void runOnBoth(PlayStationGpu gpu, int... words) {
        model.run(words);
        for (int word : words) {
            gpu.gp0(word);
            while (gpu.canRead()) {
                wordsRead.add(gpu.read());
            }
        }
    }
}
