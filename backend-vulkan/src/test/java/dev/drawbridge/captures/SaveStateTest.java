package dev.drawbridge.captures;

import static dev.drawbridge.captures.Console.RAM;
import static dev.drawbridge.captures.Console.SCREEN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Options;
import dev.drawbridge.memory.HostBlock;
import dev.drawbridge.memory.MappingKind;
import dev.drawbridge.memory.WriteTracking;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class SaveStateTest {
    @ParameterizedTest
    @CsvSource({"REPORTED, ORDERED", "REPORTED, FENCED", "COMPARED, ORDERED", "COMPARED, FENCED"})
    void aSavedStateHasEveryGpuWriteAndARestoredOneNoLaterOne(WriteTracking tracking, MappingKind kind) {
        try (Console console = new Console(tracking, kind, Options.DEFAULTS);
                HostBlock block = console.memory.allocate(4)) {
            console.recorder.colorTarget(0, SCREEN);
            console.recorder.clearColor(0, 1, 0, 0, 0);
            console.recorder.fill(RAM, 4, 2);
            console.recorder.fill(block.address(), 4, 3);

            console.memory.acquireAll();
            assertThat(List.of(
                            console.load(SCREEN.address()),
                            console.load(RAM),
                            block.bytes().getInt()))
                    .containsExactly(1, 2, 3);
            byte[] saved = new byte[Console.RAM_BYTES];
            console.ram.get(0, saved);

            console.recorder.clearColor(0, 4, 0, 0, 0);
            console.recorder.fill(RAM, 4, 5);
            if (kind == MappingKind.FENCED) {
                console.gpu.await(console.recorder.submit());
            } else {
                console.recorder.hostReadBarrier(RAM, Console.RAM_BYTES);
            }
            console.ram.put(0, saved);
            console.memory.restored();

            assertThat(console.memory.isGpuOwned(RAM, Console.RAM_BYTES)).isFalse();
            console.gpu.await(console.recorder.submit());
            console.recorder.copy(SCREEN.address(), RAM + 4, 4);
            console.recorder.copy(RAM, RAM + 8, 4);
            console.memory.acquireAll();
            assertThat(List.of(
                            console.load(SCREEN.address()),
                            console.load(RAM),
                            console.load(RAM + 4),
                            console.load(RAM + 8)))
                    .containsExactly(1, 2, 1, 2);
        }
    }
}
