package dev.drawbridge.cli;

import dev.drawbridge.Capture;
import dev.drawbridge.Drawbridge;
import dev.drawbridge.bench.scene.Picture;
import dev.drawbridge.memory.GuestMemory;
import java.io.IOException;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flag that captures a run. */
final class CaptureFlag {
    @Option(
            names = "--capture",
            paramLabel = "FILE",
            description = "Writes a capture of the run, for replay and explain.")
    @Nullable
    OutputFile file;

    private @Nullable Capture running;

    /** Returns the work, inside a capture if one is asked for. */
    BiFunction<GuestMemory, Drawbridge, Picture> around(BiFunction<GuestMemory, Drawbridge, Picture> work) {
        OutputFile output = file;
        if (output == null) {
            return work;
        }
        return (memory, bridge) -> {
            try (Capture capture = bridge.capture(output.stream())) {
                running = capture;
                return work.apply(memory, bridge);
            } catch (IOException e) {
                throw new FailureException(output + ": " + e.getMessage());
            }
        };
    }

    /** Has the capture show a picture whose surfaces are still mapped, and returns the picture. */
    Picture show(Picture picture) {
        if (running != null) {
            picture.sources().forEach(running::show);
        }
        return picture;
    }
}
