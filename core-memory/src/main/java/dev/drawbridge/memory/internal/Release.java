package dev.drawbridge.memory.internal;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The part of a change that involves the client: quiesce, wait, write back, forget. It runs with no lock held. If the
 * client throws, as for a lost device, the registry's side is still finished.
 */
final class Release {
    private static final long IDLE_SECONDS = 1;

    /** A background wait is cut into slices, so that it notices a client that has detached. */
    private static final long WAIT_SLICE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private final Registry registry;
    private final Change change;
    private final @Nullable MemoryClient client;
    private long ticket;

    private Release(Registry registry, Change change) {
        this.registry = registry;
        this.change = change;
        this.client = registry.client();
    }

    /** Returns an executor with one daemon thread, which starts on demand and ends when idle. */
    static Executor newBackgroundThread() {
        return new ThreadPoolExecutor(0, 1, IDLE_SECONDS, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), task -> {
            Thread thread = new Thread(task, "drawbridge-release");
            thread.setDaemon(true);
            return thread;
        });
    }

    /**
     * Quiesces a change that was just published. This is never put off: later, the same addresses may hold another
     * mapping, whose imports would be retired and whose batches would be waited for.
     */
    static Release begin(Registry registry, Change change) {
        Release release = new Release(registry, change);
        release.quiesce();
        return release;
    }

    /** Finishes on this thread; if the time limit passes, throws and finishes in the background. */
    void finishWithin(Duration limit, Executor background) {
        if (!tryFinish(TimeUnit.NANOSECONDS.convert(limit))) {
            CompletableFuture<Void> unused = finishLater(background);
            throw new IllegalStateException(("%s: the GPU still uses this memory after %d ms (ticket %d). The change"
                            + " has taken effect and will be finished later; the host memory must not be freed yet")
                    .formatted(change, limit.toMillis(), ticket));
        }
    }

    CompletableFuture<Void> finishLater(Executor background) {
        if (client == null) {
            finish();
            return CompletableFuture.completedFuture(null);
        }
        // Not runAsync: cancelling its future would skip the release.
        CompletableFuture<Void> done = new CompletableFuture<>();
        background.execute(() -> {
            try {
                boolean finished;
                do {
                    finished = tryFinish(WAIT_SLICE_NANOS);
                } while (!finished);
                done.complete(null);
            } catch (RuntimeException | Error failure) {
                done.completeExceptionally(failure);
            }
        });
        return done;
    }

    private void quiesce() {
        try {
            for (Change.Cut cut : change.cuts) {
                MemoryClient attached = attachedClient();
                if (attached != null) {
                    ticket = Math.max(ticket, attached.quiesce(cut.replaced(), cut.address(), cut.bytes()));
                }
            }
        } catch (RuntimeException | Error failure) {
            finish();
            throw failure;
        }
    }

    private boolean tryFinish(long timeoutNanos) {
        boolean timedOut = false;
        try {
            MemoryClient attached = attachedClient();
            timedOut = attached != null && !attached.awaitRelease(ticket, timeoutNanos);
            if (!timedOut) {
                change.vacated.forEach(this::handBack);
            }
            return !timedOut;
        } finally {
            if (!timedOut) {
                finish();
            }
        }
    }

    private void handBack(Change.Vacated part) {
        MemoryClient attached = attachedClient();
        if (attached == null) {
            return;
        }
        if (!change.discards && part.backing().ownership().intersectsConcurrently(part.start(), part.end())) {
            attached.acquire(part.backing(), part.start(), part.end());
        }
        attached.forget(part.backing(), part.start(), part.end());
    }

    private void finish() {
        List<HostMemory> gone = registry.finish(change);
        try {
            // Whoever is attached now: it may have met the backing through another mapping.
            MemoryClient current = registry.client();
            if (current != null) {
                gone.forEach(current::backingGone);
            }
        } finally {
            gone.forEach(registry::dismiss);
        }
    }

    /** Returns the client that saw the replaced ranges, unless it has detached. */
    private @Nullable MemoryClient attachedClient() {
        return client != null && client.equals(registry.client()) ? client : null;
    }
}
