package dev.drawbridge.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drawbridge.Backend;
import dev.drawbridge.DeviceException;
import dev.drawbridge.DeviceLostException;
import dev.drawbridge.Drawbridge;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.memory.Backing;
import dev.drawbridge.spi.device.OutOfMemory;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeviceLossTest {
    private static final long FILLED = Guest.RAM + 0x1000;
    private static final long SAVED = Guest.RAM + 0x2000;

    private String failingCall = "";
    private boolean lost;

    private final Backend mortal = new TamperedBackend((method, arguments, call) -> {
        lost |= method.equals(failingCall);
        if (lost
                && (method.equals(failingCall)
                        || List.of("submit", "await", "completedTicket").contains(method))) {
            throw new DeviceException("planted");
        }
        return call.call();
    });

    @ParameterizedTest
    @ValueSource(strings = {"begin", "preparePipeline", "finish", "submit", "await", "completedTicket"})
    void saysWhatWasLostAndAnotherDeviceGoesOn(String call) {
        try (Guest guest = new Guest(Options.DEFAULTS.with(Option.BACKGROUND_PIPELINES, false), mortal)) {
            guest.recorder.fill(SAVED, 8, 5);
            assertThat(guest.word(SAVED)).isEqualTo(5);
            guest.memory.acquire(SAVED, 8);
            guest.recorder.fill(FILLED, 16, 7);
            guest.write(FILLED + 4, 9);
            guest.usePaint("value");
            guest.paintAll(1);
            failingCall = call;
            List<DeviceLostException.Range> expected = List.of(
                    new DeviceLostException.Range(FILLED, 4),
                    new DeviceLostException.Range(FILLED + 8, 8),
                    new DeviceLostException.Range(Guest.SCREEN.address(), Guest.SCREEN.sizeBytes()));
            List<Runnable> calls = List.of(
                    () -> guest.pixel(0, 0),
                    () -> guest.paintAll(2),
                    guest.recorder::submit,
                    guest.memory::acquireAll,
                    () -> guest.useCompute("void main() {}"));
            for (Runnable next : calls) {
                assertThatThrownBy(next::run)
                        .hasMessageContainingAll("planted", "[0x80001000, 0x80001004)")
                        .isInstanceOfSatisfying(
                                DeviceLostException.class,
                                loss -> assertThat(loss.lostRanges()).isEqualTo(expected));
            }
            guest.gpu.close();

            try (Drawbridge second = Drawbridge.open(guest.memory)) {
                second.recorder().copy(FILLED + 4, SAVED, 4);
                assertThat(guest.read(SAVED, 8)).isEqualTo(Guest.words(9, 5).array());
                assertThat(guest.pixel(0, 0)).isZero();
            }
        }
    }

    @Test
    void anUnmapOnALostDeviceEndsAndFreesItsAddresses() {
        try (Guest guest = new Guest(Options.DEFAULTS, mortal)) {
            guest.memory.map(0x1000, Backing.of(new byte[64]));
            guest.memory.map(0x2000, Backing.of(new byte[64]));
            guest.recorder.fill(0x1000, 64, 1);
            guest.recorder.fill(0x2000, 64, 1);
            guest.recorder.submit();
            failingCall = "await";
            assertThatThrownBy(() -> guest.memory.unmapAsync(0x2000, 64).get(1, TimeUnit.MINUTES))
                    .hasCauseInstanceOf(DeviceLostException.class);
            assertThatThrownBy(() -> guest.memory.unmap(0x1000, 64)).isInstanceOf(DeviceLostException.class);
            guest.memory.map(0x1000, Backing.of(new byte[0x2000]));
        }
    }

    @Test
    void aLossAtTheStartOfACaptureIsReportedAsOne() {
        try (Guest guest = new Guest(Options.DEFAULTS.with(Option.HOST_TRANSFERS, false), mortal)) {
            guest.recorder.fill(FILLED, 4, 1);
            failingCall = "await";
            assertThatThrownBy(() -> guest.gpu.capture(OutputStream.nullOutputStream()))
                    .isInstanceOf(DeviceLostException.class);
        }
    }

    @Test
    void aWriteThatFindsNoMemoryForItsEndChangesNothingAtItsStart() {
        boolean[] full = {false};
        Backend tight = new TamperedBackend((method, arguments, call) -> {
            if (full[0] && method.equals("createBuffer") && (int) arguments[0] > 1 << 16) {
                throw new OutOfMemory("planted");
            }
            return call.call();
        });
        try (Guest guest = new Guest(Guest.GPU_TRANSFERS, tight)) {
            guest.recorder.fill(FILLED, 4, 1);
            full[0] = true;
            assertThatThrownBy(() -> guest.recorder.fill(FILLED, 1 << 19, 2)).isInstanceOf(OutOfMemory.class);
            full[0] = false;
            assertThat(guest.word(FILLED)).isOne();
        }
    }

    @Test
    void twoDevicesDoNotDisturbEachOther() {
        try (Guest survivor = new Guest()) {
            survivor.usePaint("value");
            survivor.paintAll(3);
            try (Guest victim = new Guest(Options.DEFAULTS, mortal)) {
                victim.usePaint("value");
                victim.paintAll(4);
                survivor.recorder.submit();
                failingCall = "submit";
                assertThatThrownBy(() -> victim.gpu.await(victim.recorder.submit()))
                        .isInstanceOf(DeviceLostException.class);
            }
            survivor.paint(0, 0, 1, 1, 5);
            assertThat(List.of(survivor.pixel(0, 0), survivor.pixel(1, 0))).containsExactly(5, 3);
        }
    }
}
