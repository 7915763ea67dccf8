package dev.drawbridge.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;

class EngineLockTest {
    private final EngineLock lock = new EngineLock();

    @Test
    void theSideDoorIsShutWhileTheLockIsHeld() {
        lock.lock();
        assertThat(lock.tryBriefly()).isFalse();
        lock.unlock();
        assertThat(lock.tryBriefly()).isTrue();
    }

    @Test
    void theLockWaitsForWhoeverUsedTheSideDoor() throws Exception {
        assertThat(lock.tryBriefly()).isTrue();
        CompletableFuture<Void> other = CompletableFuture.runAsync(() -> {
            lock.lock();
            lock.unlock();
        });
        assertThatThrownBy(() -> other.get(200, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);
        lock.endBriefly();
        other.get();
    }

    @Test
    void noUpdateIsLostBetweenTheTwoWaysIn() {
        int[] count = {0};
        int locked = 200_000;
        CompletableFuture<Void> other = CompletableFuture.runAsync(() -> {
            for (int i = 0; i < locked; i++) {
                lock.lock();
                count[0]++;
                lock.unlock();
            }
        });
        int brief = 0;
        while (!other.isDone()) {
            if (lock.tryBriefly()) {
                count[0]++;
                brief++;
                lock.endBriefly();
            }
        }
        assertThat(count[0]).isEqualTo(locked + brief);
    }
}
