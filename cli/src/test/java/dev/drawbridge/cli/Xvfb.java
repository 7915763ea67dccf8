package dev.drawbridge.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntBinaryOperator;

/** An X server of a test's own, with no window manager: a window lies at the top left corner. */
final class Xvfb implements AutoCloseable {
    /** A GPU's own driver seldom presents to Xvfb. */
    static final String DEVICE = "llvmpipe";

    /** Only the longest wait for a picture: a test that passes never spends it. */
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    // Fields of the XWD header, which is big-endian.
    private static final int HEADER_BYTES_AT = 0;
    private static final int PITCH_AT = 48;
    private static final int COLORS_AT = 76;
    private static final int COLOR_BYTES = 12;

    final String display;
    private final Process server;
    private final IntBuffer pixels;
    private final int pitchPixels;

    Xvfb(Path folder) throws IOException {
        Path log = folder.resolve("xvfb.log");
        List<String> command = new ArrayList<>(
                List.of("Xvfb -displayfd 1 -screen 0 1100x600x24 -nolisten tcp -nocursor -noreset".split(" ")));
        command.addAll(List.of("-fbdir", folder.toString()));
        server = new ProcessBuilder(command).redirectError(log.toFile()).start();
        String number = server.inputReader(StandardCharsets.US_ASCII).readLine();
        assertThat(number)
                .as("Xvfb's display; it said: %s", Files.readString(log))
                .isNotNull();
        display = ":" + number;
        try (FileChannel file = FileChannel.open(folder.resolve("Xvfb_screen0"))) {
            ByteBuffer xwd = file.map(FileChannel.MapMode.READ_ONLY, 0, file.size());
            pitchPixels = xwd.getInt(PITCH_AT) / Integer.BYTES;
            xwd.position(xwd.getInt(HEADER_BYTES_AT) + xwd.getInt(COLORS_AT) * COLOR_BYTES);
            pixels = xwd.slice().order(ByteOrder.nativeOrder()).asIntBuffer();
        }
    }

    int rgb(int x, int y) {
        return pixels.get(y * pitchPixels + x) & 0xFF_FFFF;
    }

    /** Waits until the top left of the screen has these pixels, within a tolerance for each channel. */
    void expect(int width, int height, int tolerance, IntBinaryOperator expectedRgb) {
        long deadlineNanos = System.nanoTime() + PATIENCE.toNanos();
        Optional<String> difference = firstDifference(width, height, tolerance, expectedRgb);
        while (difference.isPresent() && System.nanoTime() - deadlineNanos < 0) {
            LockSupport.parkNanos(10_000_000);
            difference = firstDifference(width, height, tolerance, expectedRgb);
        }
        assertThat(difference).isEmpty();
    }

    Optional<String> firstDifference(int width, int height, int tolerance, IntBinaryOperator expectedRgb) {
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                int expected = expectedRgb.applyAsInt(x, y);
                int actual = rgb(x, y);
                for (int shift = 0; shift < 24; shift += 8) {
                    if (Math.abs((expected >> shift & 255) - (actual >> shift & 255)) > tolerance) {
                        return Optional.of("(%d, %d) is %06x, not %06x".formatted(x, y, actual, expected & 0xFF_FFFF));
                    }
                }
            }
        }
        return Optional.empty();
    }

    @Override
    public void close() {
        server.destroy();
        server.onExit().join();
    }
}
