package dev.drawbridge.captures;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Capture;
import dev.drawbridge.Drawbridge;
import dev.drawbridge.Format;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Surface;
import dev.drawbridge.format.Limits;
import dev.drawbridge.memory.GuestMemory;
import dev.drawbridge.memory.HostBlock;
import dev.drawbridge.memory.internal.AddressSpace;
import dev.drawbridge.memory.internal.Range;
import dev.drawbridge.oracle.ScriptRunner;
import dev.drawbridge.oracle.Setup;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The oracle's programs, captured from a random step on, leave the same bytes when replayed under other options. */
final class OracleReplayTest {
    private static final int SCRIPTS = Integer.getInteger("captures.scripts", 25);

    private final List<ByteBuffer> expected = new ArrayList<>();
    private final GuestMemory memory = GuestMemory.create();
    private Drawbridge gpu;
    private Capture capture;

    static IntStream seeds() {
        return IntStream.rangeClosed(1, Integer.getInteger("captures.seeds", 1));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aReplayHasTheSameBytesAtEveryCheck(int seed, @TempDir Path folder) throws IOException {
        Path file = folder.resolve("oracle");
        SplittableRandom random = new SplittableRandom(seed);
        Setup setup = Setup.random(seed, UnaryOperator.identity());
        try (Drawbridge opened = Console.open(memory, setup.options());
                OutputStream out = Files.newOutputStream(file)) {
            gpu = opened;
            ScriptRunner runner = new ScriptRunner(setup, memory, gpu);
            for (int script = 0; script < SCRIPTS; script++) {
                runner.run(
                        random.nextLong(),
                        () -> {
                            if (random.nextInt(40) == 0) {
                                capture = capture == null ? gpu.capture(out) : capture;
                                showAll();
                            }
                        },
                        this::showAll);
            }
            capture.close();
        }

        Options others = Setup.random(-seed, options -> options.with(Option.RENDER_SCALE, 1))
                .options();
        List<ByteBuffer> replayed = Console.replay(file, others);

        assertThat(replayed.size()).isEqualTo(expected.size()).isGreaterThan(SCRIPTS);
        for (int i = 0; i < expected.size(); i++) {
            assertThat(replayed.get(i).mismatch(expected.get(i)))
                    .as("first wrong byte of check %d", i)
                    .isEqualTo(-1);
        }
    }

    private void showAll() {
        for (Range range : ((AddressSpace) memory).lease().ranges()) {
            for (long done = 0;
                    capture != null && range.readable() && done < range.bytes();
                    done += Limits.SURFACE_SIDE) {
                show(range.address() + done, (int) Math.min(Limits.SURFACE_SIDE, range.bytes() - done));
            }
        }
    }

    /** Reads through a copy, so that the bytes stay the GPU's. */
    private void show(long address, int bytes) {
        try (HostBlock copy = memory.allocate(bytes)) {
            gpu.recorder().copy(address, copy.address(), bytes);
            capture.show(Surface.of(copy.address(), Format.R8_UINT, bytes, 1));
            memory.acquire(copy.address(), bytes);
            expected.add(copy.bytes());
        }
    }
}
