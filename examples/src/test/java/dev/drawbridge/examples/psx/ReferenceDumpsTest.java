package dev.drawbridge.examples.psx;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Counter;
import dev.drawbridge.Drawbridge;
import dev.drawbridge.Options;
import dev.drawbridge.examples.ValidatedDevice;
import dev.drawbridge.memory.GuestMemory;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Plays each NAME.psxgpu of a folder and compares VRAM with NAME.png, which does not record the mask bit. */
@EnabledIfSystemProperty(
        named = "drawbridge.psxDumps",
        matches = ".+",
        disabledReason = "-Ddrawbridge.psxDumps=DIR names a folder of dumps and their pictures")
class ReferenceDumpsTest {
    private static final int COLOR_BITS = 0x7FFF;

    /** Synchronization validation takes minutes and gigabytes over draws that are split into a hundred passes each. */
    private static final int MAX_VALIDATED_PASSES = 1000;

    static List<Path> dumps() throws IOException {
        try (Stream<Path> files = Files.list(Path.of(System.getProperty("drawbridge.psxDumps")))) {
            List<Path> dumps = files.filter(file -> file.toString().matches(".*\\.psxgpu(\\.zst|\\.xz)?"))
                    .sorted()
                    .toList();
            assertThat(dumps).as("dumps in the folder").isNotEmpty();
            return dumps;
        }
    }

    @ParameterizedTest
    @MethodSource("dumps")
    void matchesWithShortcuts(Path dump) throws IOException {
        assertMatchesValidated(dump, Options.DEFAULTS);
    }

    @ParameterizedTest
    @MethodSource("dumps")
    void matchesWithoutShortcuts(Path dump) throws IOException {
        Options plain = Options.DEFAULTS.withShortcuts(false);
        GuestMemory memory = GuestMemory.create();
        try (Drawbridge bridge = Drawbridge.builder(memory).options(plain).open()) {
            assertMatches(dump, memory, bridge);
            if (bridge.totals().get(Counter.RENDER_PASSES) > MAX_VALIDATED_PASSES) {
                return;
            }
        }
        assertMatchesValidated(dump, plain);
    }

    @ParameterizedTest
    @MethodSource("dumps")
    void theSoftwareModelMatchesToo(Path dump) throws IOException {
        IntStream.Builder gp0 = IntStream.builder();
        try (DumpReader reader = DumpReader.open(dump)) {
            reader.readHeader();
            while (reader.nextPacket()) {
                while (reader.type() == 0 && reader.hasWord()) {
                    gp0.add(reader.nextWord());
                }
            }
        }
        SoftwareGpu model = new SoftwareGpu();
        model.run(gp0.build().toArray());
        VramAssert.assertSame(dump.toString(), model.vram, pictureOf(dump), COLOR_BITS);
    }

    private static void assertMatchesValidated(Path dump, Options options) throws IOException {
        try (ValidatedDevice device = ValidatedDevice.open(options)) {
            assertMatches(dump, device.memory(), device.bridge());
        }
    }

    private static void assertMatches(Path dump, GuestMemory memory, Drawbridge bridge) throws IOException {
        try (PlayStationGpu gpu = new PlayStationGpu(memory, bridge)) {
            DumpPlayer.play(dump, gpu, Long.MAX_VALUE);
            VramAssert.assertSame(dump.toString(), gpu.vram(), pictureOf(dump), COLOR_BITS);
        }
    }

    private static short[] pictureOf(Path dump) throws IOException {
        BufferedImage image = ImageIO.read(Path.of(dump.toString().replaceFirst("\\.psxgpu[.a-z]*$", ".png"))
                .toFile());
        short[] vram = new short[1024 * 512];
        for (int i = 0; i < vram.length; i++) {
            int rgb = image.getRGB(i % 1024, i / 1024);
            vram[i] = (short) ((rgb >> 19 & 31) | (rgb >> 11 & 31) << 5 | (rgb >> 3 & 31) << 10);
        }
        return vram;
    }
}
