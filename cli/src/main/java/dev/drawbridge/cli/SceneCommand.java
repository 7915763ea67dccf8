package dev.drawbridge.cli;

import dev.drawbridge.bench.scene.Scenes;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "scene", description = "Runs a built-in workload and prints its counters.")
final class SceneCommand extends Subcommand {
    @Parameters(
            paramLabel = "NAME",
            completionCandidates = Names.class,
            description = "One of ${COMPLETION-CANDIDATES}.")
    String name = "";

    @Option(
            names = "--frames",
            paramLabel = "N",
            converter = FrameCount.class,
            description = "How many frames to run (default: the scene's own number).")
    @Nullable
    Integer frames;

    @Mixin
    DeviceFlags device = new DeviceFlags();

    @Mixin
    OutputFlags output = new OutputFlags();

    @Mixin
    CaptureFlag capture = new CaptureFlag();

    @Override
    void run(PrintWriter out) {
        Scenes scene = BadInputException.ifRefused(() -> Scenes.named(name));
        int count = Objects.requireNonNullElse(frames, scene.usualFrames());
        output.report(
                device.stage(output)
                        .run(capture.around((memory, bridge) -> capture.show(scene.play(memory, bridge, count)))),
                out);
    }

    static final class Names implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Arrays.stream(Scenes.values()).map(Scenes::toString).iterator();
        }
    }
}
