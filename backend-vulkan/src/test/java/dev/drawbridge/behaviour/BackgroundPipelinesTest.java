package dev.drawbridge.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Backend;
import dev.drawbridge.Counter;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class BackgroundPipelinesTest {
    private final CountDownLatch started = new CountDownLatch(1);
    private final CountDownLatch mayFinish = new CountDownLatch(1);
    private final Set<Thread> builders = ConcurrentHashMap.newKeySet();

    /** Holds each build until the test lets it go. */
    private final Backend slow = new TamperedBackend((method, arguments, call) -> {
        Object result = call.call();
        if (!(result instanceof Supplier<?> build)) {
            return result;
        }
        return (Supplier<?>) () -> {
            builders.add(Thread.currentThread());
            started.countDown();
            await(mayFinish);
            return build.get();
        };
    });

    private static void await(CountDownLatch latch) {
        try {
            assertThat(latch.await(1, TimeUnit.MINUTES)).isTrue();
        } catch (InterruptedException interrupted) {
            throw new AssertionError(interrupted);
        }
    }

    @Test
    void aPipelineStartsWhenItsPassEndsAndTheSubmitWaitsForIt() {
        try (Guest guest = new Guest(Options.DEFAULTS, slow)) {
            guest.usePaint("value");
            guest.paintAll(7);
            guest.recorder.colorTarget(0, Guest.OTHER);
            guest.recorder.scissor(0, 0, 1, 1);
            guest.recorder.clearColor(0, 0, 0, 0, 0);
            await(started);
            CompletableFuture<Void> unused = CompletableFuture.runAsync(
                    mayFinish::countDown, CompletableFuture.delayedExecutor(50, TimeUnit.MILLISECONDS));
            assertThat(guest.pixel(0, 0)).isEqualTo(7);
            assertThat(builders).doesNotContain(Thread.currentThread());
            assertThat(guest.count(Counter.BACKGROUND_PIPELINES)).isOne();
            assertThat(guest.count(Counter.SKIPPED_DRAWS)).isZero();
        }
    }

    @Test
    void withTheSwitchOffTheEncodingThreadBuilds() {
        mayFinish.countDown();
        try (Guest guest = new Guest(
                Options.DEFAULTS
                        .with(Option.BACKGROUND_PIPELINES, false)
                        .with(Option.SKIP_UNREADY_DRAWS, true)
                        // With a submit thread, either that or this one may get to the batch first.
                        .with(Option.SUBMIT_THREAD, false),
                slow)) {
            guest.usePaint("value");
            guest.paintAll(7);
            assertThat(guest.pixel(0, 0)).isEqualTo(7);
            assertThat(builders).containsExactly(Thread.currentThread());
            assertThat(guest.count(Counter.BACKGROUND_PIPELINES)).isZero();
        }
    }

    @Test
    @Timeout(60)
    void anUnreadyDrawIsSkippedOnlyUntilItsPipelineIsThereAndAClearNever() {
        try (Guest guest = new Guest(Options.DEFAULTS.with(Option.SKIP_UNREADY_DRAWS, true), slow)) {
            guest.usePaint("value");
            guest.recorder.clearColor(0, 3, 0, 0, 0);
            guest.paintAll(7);
            assertThat(guest.pixel(0, 0)).isEqualTo(3);
            assertThat(guest.count(Counter.SKIPPED_DRAWS)).isOne();
            mayFinish.countDown();
            while (guest.pixel(0, 0) != 7) {
                guest.paintAll(7);
            }
            guest.recorder.clearColor(0, 4, 0, 0, 0, 1);
            assertThat(guest.pixel(0, 0)).isEqualTo(4);
        }
    }
}
