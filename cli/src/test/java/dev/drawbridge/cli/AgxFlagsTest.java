package dev.drawbridge.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drawbridge.bench.scene.Outcome;
import dev.drawbridge.bench.scene.Picture;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AgxFlagsTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @ParameterizedTest
    @CsvSource({"sparse-churn, g17p, 0x6000157c", "queue-depth, g17p, 0x6000157c", "feedback, g15, 0x600215fe"})
    void theOutputIsAListing(String scene, String chip, String word, @TempDir Path folder) {
        Path listing = folder.resolve("listing.txt");

        assertThat(run(
                        "scene",
                        scene,
                        "--frames",
                        "2",
                        "--backend",
                        "agx",
                        "--chip",
                        chip,
                        "--out",
                        listing.toString()))
                .as("%s", err)
                .isZero();
        assertThat(out.toString()).contains("AGX " + chip + " (dry run)").containsPattern("staleReads +0\\R");
        assertThat(listing).content().startsWith("submit 1 for " + chip).contains("barrier  " + word);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            scene queue-depth --backend agx --chip g99 | there is no AGX chip 'g99'
            scene queue-depth --chip g17p              | --chip needs --backend agx
            demo --backend agx                         | draws no picture
            """)
    void badInputGetsOneLine(String arguments, String message) {
        assertThat(run(arguments.split(" ", -1))).isEqualTo(2);
        assertThat(err.toString()).hasLineCount(1).contains(message);
    }

    @Test
    void aStaleReadFailsTheRun() {
        Outcome outcome =
                new Outcome("any", new Picture(1, IntStream.of(0)), Map.of("validationErrors", 0L, "staleReads", 2L));

        assertThatThrownBy(() -> new OutputFlags().report(outcome, new PrintWriter(out)))
                .isInstanceOf(FailureException.class)
                .hasMessage("stale reads: 2");
    }

    private int run(String... arguments) {
        return Main.commandLine()
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(arguments);
    }
}
