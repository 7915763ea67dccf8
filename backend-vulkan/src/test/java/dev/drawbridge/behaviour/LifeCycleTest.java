package dev.drawbridge.behaviour;

import static dev.drawbridge.behaviour.Guest.RAM;
import static dev.drawbridge.behaviour.Guest.SCREEN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drawbridge.Access;
import dev.drawbridge.Backend;
import dev.drawbridge.Drawbridge;
import dev.drawbridge.Format;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Surface;
import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.MappingKind;
import dev.drawbridge.memory.WriteTracking;
import dev.drawbridge.memory.internal.HostMemory;
import dev.drawbridge.spi.device.Placement;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Threads, unmapping and closing. */
class LifeCycleTest {

    @Test
    void anotherThreadAcquiresWhileTheRecorderIsIdle() {
        try (Guest guest = new Guest()) {
            guest.usePaint("value");
            guest.paintAll(6);
            assertThat(CompletableFuture.supplyAsync(() -> guest.pixel(2, 2)).join())
                    .isEqualTo(6);
        }
    }

    @Test
    void otherThreadsMapReportAndAcquireWhileOneRecords() {
        try (Guest guest = new Guest()) {
            guest.usePaint("dbOwnPixel(color) + 1");
            AtomicBoolean done = new AtomicBoolean();
            CompletableFuture<Void> cpu = CompletableFuture.runAsync(() -> {
                int last = 0;
                do {
                    guest.memory.map(0x1000, Backing.of(new byte[64]));
                    guest.write(SCREEN.address() + SCREEN.sizeBytes(), last);
                    int now = guest.pixel(0, 0);
                    assertThat(now).isGreaterThanOrEqualTo(last);
                    last = now;
                    guest.memory.unmap(0x1000, 64);
                } while (!done.get());
            });
            for (int draw = 0; draw < 500; draw++) {
                guest.paintAll(0);
            }
            done.set(true);
            cpu.join();
            assertThat(List.of(guest.pixel(0, 0), guest.pixel(15, 15))).containsOnly(500);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aStoreBesideWhatAShaderWritesSurvivesWhenItIsReportedMidCommand(boolean robust) {
        Runnable[] otherThread = {() -> {}};
        Backend interrupting = new TamperedBackend((method, arguments, call) -> {
            if (method.equals("createComputePipeline")) {
                otherThread[0].run();
            }
            return call.call();
        });
        try (Guest guest = new Guest(Options.DEFAULTS.with(Option.ROBUST_ACCESS, robust), interrupting)) {
            otherThread[0] = () -> guest.write(RAM + 4, 9);
            guest.useCompute("DB_STORAGE(0) Words { uint word; }; void main() { word = 1; }");
            guest.recorder.storage(0, RAM, 64, Access.READ_WRITE);
            guest.recorder.dispatch(1, 1, 1);
            assertThat(List.of(guest.word(RAM), guest.word(RAM + 4))).containsExactly(1, 9);
        }
    }

    @Test
    void onlyWhatWasAskedForIsWrittenBack() {
        try (Guest guest = new Guest()) {
            guest.recorder.fill(RAM, 8, 1);
            guest.recorder.hostReadBarrier(RAM, 4);
            guest.ram.putInt(0, 7);
            assertThat(guest.word(RAM + 4)).isOne();
            for (int batch = 0; batch < 80; batch++) {
                guest.recorder.fill(RAM + 8, 4, batch);
                guest.recorder.submit();
            }
            guest.memory.written(RAM, 4);
            assertThat(guest.word(RAM)).isEqualTo(7);
        }
    }

    @Test
    void barriersThatNobodyAwaitsDoNotPileUp() {
        int[] hostBuffers = {0};
        Backend counting = new TamperedBackend((method, arguments, call) -> {
            hostBuffers[0] += method.equals("createBuffer") && arguments[1] == Placement.HOST ? 1 : 0;
            return call.call();
        });
        try (Guest guest = new Guest(Options.DEFAULTS, counting)) {
            for (int batch = 1; batch <= 200; batch++) {
                guest.recorder.fill(RAM, 4, batch);
                guest.recorder.hostReadBarrier(RAM, 4);
                guest.recorder.hostReadBarrier(RAM, 4);
                guest.recorder.submit();
            }
            assertThat(hostBuffers[0]).isLessThan(100);
            guest.gpu.await(1);
            assertThat(guest.ram.getInt(0)).isPositive();
            guest.gpu.await(199);
            assertThat(guest.ram.getInt(0)).isEqualTo(199);
        }
    }

    @Test
    void aLateDeliveryDoesNotLookAtMemoryThatWasUnmapped() {
        try (Guest guest = new Guest()) {
            ByteBuffer ram = ByteBuffer.allocate(128);
            Backing backing = Backing.of(ram, WriteTracking.COMPARED);
            guest.memory.map(0, backing);
            guest.recorder.fill(0, 128, -1);
            guest.recorder.hostReadBarrier(0, 128);
            long ticket = guest.recorder.submit();
            guest.memory.written(64, 64);
            guest.memory.unmap(64, 64);
            ram.put(100, (byte) 5);
            guest.gpu.await(ticket);

            // The shadow is where a look would show.
            ByteBuffer shadow = ByteBuffer.allocate(1);
            ((HostMemory) backing).copyOut(100, shadow, 0, 1);
            assertThat(List.of(ram.get(0), ram.get(100), shadow.get(0))).containsExactly((byte) -1, (byte) 5, (byte) 0);
        }
    }

    @Test
    void theRecorderBelongsToOneThreadUntilHandedOver() {
        try (Guest guest = new Guest()) {
            Runnable fill = () -> guest.recorder.fill(RAM, 4, 7);
            assertThatThrownBy(() -> CompletableFuture.runAsync(fill).join()).hasMessageContaining("handOver");
            guest.recorder.handOver();
            CompletableFuture.runAsync(fill).join();
            assertThat(guest.word(RAM)).isEqualTo(7);
        }
    }

    @Test
    void closingIsFinalAndTheMemoryOpensAgain() {
        Guest guest = new Guest();
        guest.recorder.fill(RAM, 8, 7);
        assertThat(guest.word(RAM)).isEqualTo(7);
        guest.usePaint("value");
        guest.paintAll(1);
        assertThatThrownBy(() -> Drawbridge.open(guest.memory)).isInstanceOf(IllegalStateException.class);
        guest.close();
        guest.close();
        assertThatThrownBy(guest.recorder::submit).hasMessageContaining("closed");
        assertThat(guest.memory.isGpuOwned(RAM, 1 << 20)).isFalse();

        try (Drawbridge again = Drawbridge.open(guest.memory)) {
            again.recorder().copy(RAM, RAM + 16, 4);
            assertThat(guest.word(RAM + 16)).isEqualTo(7);
        }
    }

    @ParameterizedTest
    @EnumSource(MappingKind.class)
    void unmappedMemoryIsCollectedWithNoFurtherCommand(MappingKind kind) throws InterruptedException {
        try (Guest guest = new Guest()) {
            WeakReference<ByteBuffer> memory = useAndUnmap(guest, kind);
            for (int attempt = 0; attempt < 50 && memory.get() != null; attempt++) {
                System.gc();
                Thread.sleep(10);
            }
            assertThat(memory.get()).isNull();
        }
    }

    private static WeakReference<ByteBuffer> useAndUnmap(Guest guest, MappingKind kind) {
        ByteBuffer memory = ByteBuffer.allocateDirect(1 << 17);
        guest.memory.map(0x10_0000, Backing.of(memory.alignedSlice(1 << 12)), 0, 1 << 16, kind);
        guest.recorder.fill(0x10_0000, 64, 0);
        guest.recorder.colorTarget(0, Surface.of(0x10_1000, Format.R32_UINT, 16, 16));
        guest.usePoints("value");
        guest.drawPoints(0x10_0000, 1);
        guest.memory.unmap(0x10_0000, 1 << 16);
        return new WeakReference<>(memory);
    }
}
