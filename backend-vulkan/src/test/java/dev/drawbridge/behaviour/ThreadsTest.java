package dev.drawbridge.behaviour;

import static dev.drawbridge.behaviour.Guest.RAM;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Counter;
import dev.drawbridge.LogicOp;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Encoding and compiling hold nobody else up. */
class ThreadsTest {
    private static final int PATIENCE_SECONDS = 60;

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void batchesAreEncodedOnTheSubmitThreadUnlessItIsOff(boolean threaded) throws Exception {
        CompletableFuture<Thread> encoder = new CompletableFuture<>();
        TamperedBackend backend = new TamperedBackend((method, arguments, call) -> {
            if (method.equals("beginPass")) {
                encoder.complete(Thread.currentThread());
            }
            return call.call();
        });
        try (Guest guest = new Guest(Options.DEFAULTS.with(Option.SUBMIT_THREAD, threaded), backend)) {
            guest.usePaint("value");
            guest.paintAll(3);
            guest.recorder.submit();
            assertThat(encoder.get(PATIENCE_SECONDS, SECONDS).equals(Thread.currentThread()))
                    .isEqualTo(!threaded);
            assertThat(guest.count(Counter.THREADED_BATCHES)).isEqualTo(threaded ? 1 : 0);
            assertThat(guest.pixel(0, 0)).isEqualTo(3);
        }
    }

    @Test
    void aSealedBatchKeepsItsVerticesWhileTheNextIsRecorded() throws Exception {
        CountDownLatch encoding = new CountDownLatch(1);
        CountDownLatch recorded = new CountDownLatch(1);
        TamperedBackend backend = new TamperedBackend((method, arguments, call) -> {
            if (method.equals("beginPass")) {
                encoding.countDown();
                assertThat(recorded.await(PATIENCE_SECONDS, SECONDS)).isTrue();
            }
            return call.call();
        });
        try (Guest guest = new Guest(Options.DEFAULTS, backend)) {
            guest.usePoints("value");
            guest.writePoint(RAM, 0, 0, 100);
            guest.drawPoints(RAM, 1);
            guest.recorder.submit();
            assertThat(encoding.await(PATIENCE_SECONDS, SECONDS)).isTrue();
            guest.writePoint(RAM, 1, 0, 101);
            guest.drawPoints(RAM, 1);
            recorded.countDown();
            assertThat(guest.pixel(0, 0)).isEqualTo(100);
            assertThat(guest.pixel(1, 0)).isEqualTo(101);
        }
    }

    @Test
    void anotherThreadReachesTheEngineWhileAProgramOrItsVariantCompiles() {
        AtomicReference<Runnable> otherThread = new AtomicReference<>();
        AtomicInteger compilations = new AtomicInteger();
        TamperedBackend backend = new TamperedBackend((method, arguments, call) -> {
            if (method.equals("compile") && arguments[1].toString().contains("value + 1")) {
                CompletableFuture.runAsync(otherThread.get()).get(PATIENCE_SECONDS, SECONDS);
                compilations.incrementAndGet();
            }
            return call.call();
        });
        try (Guest guest = new Guest(Options.DEFAULTS.with(Option.LOGIC_OPS, false), backend)) {
            otherThread.set(guest.gpu::totals);
            guest.write(Guest.SCREEN.address(), 0b1100);
            guest.usePaint("value + 1");
            int forTheProgram = compilations.get();
            guest.recorder.logicOp(LogicOp.XOR);
            guest.paintAll(0b0101);
            assertThat(forTheProgram).isPositive();
            assertThat(compilations.get()).isGreaterThan(forTheProgram);
            assertThat(guest.pixel(0, 0)).isEqualTo(0b1010);
        }
    }
}
