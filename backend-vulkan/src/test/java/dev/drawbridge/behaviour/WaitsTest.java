package dev.drawbridge.behaviour;

import static dev.drawbridge.behaviour.Guest.RAM;
import static dev.drawbridge.behaviour.Guest.SCREEN;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.drawbridge.Counter;
import dev.drawbridge.Drawbridge;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.oracle.HoldBack;
import dev.drawbridge.vulkan.internal.VulkanProvider;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How often the CPU waits for the GPU, and for how long at most. */
class WaitsTest {
    private static final int PATIENCE_SECONDS = 60;
    private static final Duration BRIEF = Duration.ofMillis(5);
    private static final int SCREEN_OFFSET = (int) (SCREEN.address() - RAM);

    private static Guest heldBack(Options options) {
        Guest guest = new Guest(options, HoldBack.of(new VulkanProvider()));
        guest.usePaint("value + dbPixel().x + 16 * dbPixel().y");
        return guest;
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theCpuReadsAFramePixelByPixel(boolean readsAhead) {
        try (Guest guest = heldBack(Options.DEFAULTS.with(Option.READ_AHEAD, readsAhead))) {
            guest.paintAll(1000);
            for (int pixel = 63; pixel >= 0; pixel--) {
                assertThat(guest.pixel(pixel % 16, pixel / 16)).isEqualTo(1000 + pixel);
            }

            assertThat(guest.count(Counter.BATCHES)).isEqualTo(readsAhead ? 2 : 64);
            assertThat(guest.count(Counter.GPU_WAITS)).isEqualTo(readsAhead ? 2 : 64);
            assertThat(guest.count(Counter.READ_AHEADS)).isEqualTo(readsAhead ? 1 : 0);
        }
    }

    @Test
    void whatWasReadAheadUndoesNoStoreAndHidesNoDraw() {
        try (Guest guest = heldBack(Options.DEFAULTS)) {
            guest.paintAll(1000);
            guest.ram.putInt(SCREEN_OFFSET + 8, 7);
            guest.pixel(0, 0);
            guest.pixel(1, 0);
            guest.memory.written(SCREEN.address() + 8, 4);
            guest.recorder.scissor(3, 0, 1, 1);
            guest.paintAll(2000);

            assertThat(guest.pixel(2, 0)).isEqualTo(7);
            assertThat(guest.pixel(4, 0)).isEqualTo(1004);
            assertThat(guest.count(Counter.BATCHES)).isEqualTo(2);
            assertThat(guest.pixel(3, 0)).isEqualTo(2003);
        }
    }

    @Test
    void readsWithDrawsBetweenThemFetchNoMore() {
        try (Guest guest = heldBack(Options.DEFAULTS)) {
            for (int x = 0; x < 4; x++) {
                guest.paintAll(100 * x);
                assertThat(guest.pixel(x, 0)).isEqualTo(101 * x);
            }
            assertThat(guest.count(Counter.READ_AHEADS)).isZero();
        }
    }

    @Test
    void anAwaitAndASubmitThatWaitsAreCountedOnce() {
        try (Guest guest = heldBack(Options.DEFAULTS.with(Option.BATCHES_IN_FLIGHT, 1))) {
            guest.paintAll(1);
            long first = guest.recorder.submit();
            guest.paintAll(2);
            long second = guest.recorder.submit();
            guest.gpu.await(first);
            assertThat(guest.count(Counter.GPU_WAITS)).isOne();

            guest.gpu.await(second);
            guest.gpu.await(second);
            assertThat(guest.count(Counter.GPU_WAITS)).isEqualTo(2);
        }
    }

    @Test
    void anAwaitGivesUpOnAHungGpuEvenWhileASubmitHoldsTheLock() throws Exception {
        CountDownLatch submitWaits = new CountDownLatch(1);
        CountDownLatch recovered = new CountDownLatch(1);
        TamperedBackend hung = new TamperedBackend((method, arguments, call) -> {
            if (recovered.getCount() > 0 && method.equals("completedTicket")) {
                return 0L;
            }
            if (recovered.getCount() > 0 && method.equals("await")) {
                if ((Long) arguments[1] < SECONDS.toNanos(PATIENCE_SECONDS)) {
                    return false;
                }
                submitWaits.countDown();
                assertThat(recovered.await(PATIENCE_SECONDS, SECONDS)).isTrue();
            }
            return call.call();
        });
        try (Guest guest = new Guest(Guest.GPU_TRANSFERS.with(Option.BATCHES_IN_FLIGHT, 1), hung)) {
            guest.recorder.fill(RAM, 4, 5);
            guest.recorder.hostReadBarrier(RAM, 4);
            long ticket = guest.recorder.submit();
            assertThat(guest.gpu.await(ticket, BRIEF)).isFalse();
            assertThat(asReleasedWrapper(guest.gpu).await(ticket, BRIEF)).isFalse();
            assertThat(guest.ram.getInt(0)).isZero();

            guest.recorder.fill(RAM + 4, 4, 6);
            guest.recorder.handOver();
            CompletableFuture<Long> submit =
                    CompletableFuture.supplyAsync(guest.recorder::submit, task -> new Thread(task).start());
            assertThat(submitWaits.await(PATIENCE_SECONDS, SECONDS)).isTrue();
            assertThat(guest.gpu.await(ticket, BRIEF)).isFalse();

            recovered.countDown();
            assertThat(guest.gpu.await(ticket, Duration.ofDays(365_000))).isTrue();
            assertThat(guest.ram.getInt(0)).isEqualTo(5);
            assertThat(asReleasedWrapper(guest.gpu).await(submit.get(PATIENCE_SECONDS, SECONDS), Duration.ofMinutes(1)))
                    .isTrue();
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> guest.gpu.await(ticket, BRIEF.negated()))
                    .withMessageContaining("negative");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> guest.gpu.await(ticket + 2, BRIEF))
                    .withMessageContaining("never given out");
        }
    }

    /** Forwards only the methods that have no default. */
    private static Drawbridge asReleasedWrapper(Drawbridge gpu) {
        return (Drawbridge) Proxy.newProxyInstance(
                Drawbridge.class.getClassLoader(),
                new Class<?>[] {Drawbridge.class},
                (proxy, method, arguments) -> method.isDefault()
                        ? InvocationHandler.invokeDefault(proxy, method, arguments)
                        : method.invoke(gpu, arguments));
    }
}
