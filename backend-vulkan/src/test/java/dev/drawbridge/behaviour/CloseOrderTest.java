package dev.drawbridge.behaviour;

import static dev.drawbridge.behaviour.Guest.RAM;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drawbridge.Capture;
import dev.drawbridge.DeviceException;
import dev.drawbridge.DeviceLostException;
import dev.drawbridge.Drawbridge;
import dev.drawbridge.Options;
import dev.drawbridge.Program;
import dev.drawbridge.Replay;
import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.GuestMemory;
import dev.drawbridge.memory.HostBlock;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The validation layer reports whatever a closed device still held, and {@link Guest#close} fails on that. */
class CloseOrderTest {
    @TempDir
    Path folder;

    /** The turns of the list put each thing first, and each before and after every other. */
    @ParameterizedTest
    @CsvSource({"0,false", "1,false", "2,false", "3,false", "4,false", "0,true", "1,true", "2,true", "3,true", "4,true"
    })
    void everythingClosesInAnyOrderWithWorkUnderWay(int turns, boolean lost) throws Exception {
        AtomicBoolean failing = new AtomicBoolean();
        Guest guest = new Guest(Options.DEFAULTS, new TamperedBackend((method, arguments, call) -> {
            if (failing.get() && method.equals("submit")) {
                throw new DeviceException("planted");
            }
            return call.call();
        }));
        Capture capture = guest.gpu.capture(OutputStream.nullOutputStream());
        Program program = guest.gpu.program(Guest.QUAD, "DB_COLOR(0, uvec4, c); void main() { c = uvec4(9); }");
        HostBlock block = guest.memory.allocate(64);
        guest.recorder.program(program);
        guest.paintAll(0);
        guest.recorder.submit();
        guest.recorder.occlusionQuery(0);
        guest.paintAll(0);
        guest.recorder.copyQueries(0, 1, block.address());
        if (lost) {
            failing.set(true);
            assertThatThrownBy(() -> guest.gpu.await(guest.recorder.submit())).isInstanceOf(DeviceLostException.class);
        }

        List<AutoCloseable> all = new ArrayList<>(List.of(guest, program, capture, block, () -> unmap(guest, lost)));
        Collections.rotate(all, turns);
        for (AutoCloseable next : all) {
            next.close();
        }

        assertThat(capture.isRunning()).isFalse();
        guest.memory.map(RAM, Backing.of(guest.ram.array()));
        try (Drawbridge again = Drawbridge.open(guest.memory)) {
            again.recorder().fill(RAM, 4, 7);
            assertThat(guest.word(RAM)).isEqualTo(7);
        }
    }

    private static void unmap(Guest guest, boolean lost) {
        try {
            guest.memory.unmap(RAM, guest.ram.capacity());
        } catch (DeviceLostException failure) {
            assertThat(lost).as("%s", failure).isTrue();
        }
    }

    @Test
    void aReplayClosesAfterItsDeviceAndLeavesNothingMapped() throws IOException {
        Path file = folder.resolve("capture");
        try (Guest guest = new Guest();
                Capture capture = guest.gpu.capture(Files.newOutputStream(file))) {
            guest.usePaint("value");
            guest.paintAll(1);
            guest.recorder.endFrame();
            assertThat(capture.isRunning()).isTrue();
        }
        GuestMemory memory = GuestMemory.create();
        for (int time = 0; time < 2; time++) {
            Drawbridge gpu = Drawbridge.open(memory);
            try (Replay replay = gpu.replay(file);
                    gpu) {
                assertThat(replay.playFrame()).isTrue();
            }
        }
    }
}
