package dev.drawbridge.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drawbridge.Backend;
import dev.drawbridge.Counter;
import dev.drawbridge.Counters;
import dev.drawbridge.LogicOp;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.oracle.WrappedBackend;
import dev.drawbridge.spi.device.DriverCache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PipelineCacheTest {
    private Path folder;
    private final List<byte[]> givenToDriver = new ArrayList<>();
    private String driverSuffix = "";

    @BeforeEach
    void chooseFolder(@TempDir Path temporary) {
        folder = temporary.resolve("my caches/Pokémon");
    }

    private final Backend watched = new TamperedBackend((method, arguments, call) -> {
        Object result = call.call();
        return !(result instanceof DriverCache cache)
                ? result
                : WrappedBackend.intercept(DriverCache.class, cache, (name, values, forward) -> {
                    if (name.equals("load")) {
                        givenToDriver.add((byte[]) values[0]);
                    }
                    return name.equals("identity") ? forward.get() + driverSuffix : forward.get();
                });
    });

    private Guest open() {
        givenToDriver.clear();
        return new Guest(
                Options.DEFAULTS.with(Option.PIPELINE_CACHE, folder.toString()).with(Option.LOGIC_OPS, false), watched);
    }

    /** Draws with a plain program and with a variant of it, and returns the counts. */
    private Counters draw() {
        Guest guest = open();
        try (guest) {
            guest.usePaint("value");
            guest.paintAll(6);
            guest.recorder.logicOp(LogicOp.XOR);
            guest.paintAll(3);
            assertThat(guest.pixel(1, 1)).isEqualTo(5);
        }
        return guest.gpu.totals();
    }

    private Path file() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            List<Path> all = files.toList();
            assertThat(all).hasSize(1);
            return all.get(0);
        }
    }

    private void assertWarm() {
        Counters counts = draw();
        assertThat(counts.get(Counter.WARMED_PIPELINES)).isEqualTo(2);
        assertThat(counts.get(Counter.PIPELINES)).as("none but the warmed").isEqualTo(2);
        assertThat(counts.get(Counter.CACHED_SHADERS)).isEqualTo(4);
        assertThat(givenToDriver).hasSize(1);
    }

    private void assertCold() {
        Counters counts = draw();
        assertThat(counts.get(Counter.WARMED_PIPELINES) + counts.get(Counter.CACHED_SHADERS))
                .isZero();
        assertThat(givenToDriver).isEmpty();
    }

    @Test
    void pipelinesStartAsTheDeviceOpensAndOutlastARunThatDoesNotUseThem() {
        assertCold();
        try (Guest idle = open()) {
            assertThat(idle.count(Counter.WARMED_PIPELINES)).isEqualTo(2);
        }
        assertWarm();
    }

    @Test
    void aDamagedFileNeverReachesTheDriverAndIsReplaced() throws IOException {
        assertCold();
        byte[] whole = Files.readAllBytes(file());
        byte[] changed = whole.clone();
        changed[whole.length / 2] ^= 1;
        byte[] newer = whole.clone();
        newer[11]++;
        for (byte[] damaged : List.of(Arrays.copyOf(whole, whole.length - 1), new byte[0], changed, newer)) {
            Files.write(file(), damaged);
            assertCold();
        }
        assertWarm();
    }

    @Test
    void anotherDriversFileNeverReachesThisOneAndIsReplaced() {
        assertCold();
        driverSuffix = " updated";
        assertCold();
        assertWarm();
    }

    @Test
    void aFileInTheFoldersPlaceIsRefusedAndKept() throws IOException {
        Files.createDirectories(folder.getParent());
        Files.writeString(folder, "a saved game");
        assertThatThrownBy(this::open)
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("pipelineCache", "my caches");
        assertThat(folder).hasContent("a saved game");
    }
}
