package dev.drawbridge.cli;

import dev.drawbridge.Format;
import dev.drawbridge.Surface;
import picocli.CommandLine.Option;

/** The flags that show a run in a window. */
final class WindowFlags {
    @Option(names = "--window", description = "Shows the picture in a window, until that is closed or Esc is pressed.")
    boolean wanted;

    @Option(names = "--hold", paramLabel = "SECONDS", description = "With --window, closes it this long after the run.")
    double holdSeconds = Double.POSITIVE_INFINITY;

    void check(OutputFlags output) {
        if (!(holdSeconds >= 0)) {
            throw new BadInputException("--hold takes 0 or more seconds, not " + holdSeconds);
        }
        if (!wanted && Double.isFinite(holdSeconds)) {
            throw new BadInputException("--hold needs --window");
        }
        if (wanted && output.dryRun) {
            throw new BadInputException("the agx backend draws no picture for --window");
        }
    }

    /** Names a surface's bytes with a format that can be shown. */
    static Surface viewedAs(Format format, Surface surface) {
        return Surface.of(surface.address(), format, surface.width(), surface.height())
                .withPitch(surface.pitchBytes());
    }
}
