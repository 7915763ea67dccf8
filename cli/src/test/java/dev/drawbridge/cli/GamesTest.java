package dev.drawbridge.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.bench.scene.GamesCheck;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Plays each NAME.ppdmp of a folder, and compares it with NAME.png. */
@EnabledIfSystemProperty(
        named = "drawbridge.pspFrames",
        matches = ".+",
        disabledReason = "-Ddrawbridge.pspFrames=DIR names a folder of PSP frames and their pictures")
class GamesTest {
    private static List<Path> dumps() throws IOException {
        return GamesCheck.dumpsIn(Path.of(System.getProperty("drawbridge.pspFrames")));
    }

    @Test
    void eachIsCloseToItsPicture() throws IOException {
        assertThat(GamesCheck.faults(dumps(), GamesCheck.WAYS.subList(0, 1), System.out::println))
                .isEmpty();
    }

    /** Each way compiles all its pipelines anew, which is slow on lavapipe. */
    @Test
    void theSmallestLeaveTheSameVramEveryWay() throws IOException {
        List<Path> smallest = dumps().stream()
                .sorted(Comparator.comparingLong(dump -> dump.toFile().length()))
                .limit(3)
                .toList();
        assertThat(GamesCheck.faults(smallest, GamesCheck.WAYS, System.out::println))
                .isEmpty();
    }
}
