package dev.drawbridge.cli;

import dev.drawbridge.Drawbridge;
import dev.drawbridge.Replay;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The capture that a command plays, and the playing of it. */
final class CaptureFile {
    private static final long PROGRESS_NANOS = TimeUnit.SECONDS.toNanos(2);

    @Parameters(paramLabel = "FILE", description = "A capture, as --capture writes it.")
    Path file = Path.of("");

    @Option(
            names = "--frames",
            paramLabel = "N",
            converter = FrameCount.class,
            description = "Stops after N frames (default: at the end).")
    int frames = Integer.MAX_VALUE;

    Replay open(Drawbridge bridge) throws IOException {
        return bridge.replay(file);
    }

    /** Plays it, with a line of progress every few seconds, and says if it is truncated. */
    void play(Replay replay, PrintWriter err) throws IOException {
        long lastReport = System.nanoTime();
        for (long played = 1; played <= frames && replay.playFrame(); played++) {
            if (System.nanoTime() - lastReport >= PROGRESS_NANOS) {
                lastReport = System.nanoTime();
                err.printf("frame %,d of %,d%n", played, Math.min(frames, replay.frames()))
                        .flush();
            }
        }
        if (replay.isTruncated()) {
            err.printf(
                            "drawbridge: %s is truncated; it has %,d whole frames, and what follows them is left out%n",
                            file, replay.frames())
                    .flush();
        }
    }
}
