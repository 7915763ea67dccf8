package dev.drawbridge.plan;

import dev.drawbridge.DeviceException;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.Waits;
import dev.drawbridge.spi.device.Device;
import dev.drawbridge.spi.device.OutOfMemory;
import java.util.ArrayDeque;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Encodes sealed batches and submits them, in order. Its own thread does that, if it has one; so does any thread that needs a
 * batch to have gone, instead of waiting for that thread to wake. Any thread may call any method.
 *
 * <p>A batch for which the device lacks memory stays at the head, for a thread that can make room to try again. After any
 * other failure nothing more is submitted.
 */
final class SubmitQueue {
    private static final Logger LOG = LoggerFactory.getLogger(SubmitQueue.class);

    private final Device device;
    private final BatchReader reader;
    private final @Nullable ExecutorService thread;
    private final Runnable sendAll = this::sendInBackground;

    /** Held while a batch is encoded. It is fair, so that a waiter does not wait for later batches too. */
    private final ReentrantLock encoding = new ReentrantLock(true);

    // Both are guarded by this object.
    private final ArrayDeque<Batch> sealed = new ArrayDeque<>();
    private final ArrayDeque<Batch> spare = new ArrayDeque<>();

    private volatile long added;
    private volatile long sent;
    private volatile boolean lacksMemory;
    private volatile @Nullable DeviceException failure;

    SubmitQueue(Device device, boolean threaded, Tally tally) {
        this.device = device;
        reader = new BatchReader(tally);
        thread = threaded ? Daemons.forChores("drawbridge-submit") : null;
    }

    boolean hasThread() {
        return thread != null;
    }

    synchronized Batch takeSpare() {
        return spare.isEmpty() ? new Batch() : spare.pop();
    }

    synchronized void add(Batch batch) {
        sealed.add(batch);
        added = batch.ticket;
    }

    /** Sees to it that all that was added goes, now or soon. */
    void send() {
        if (thread == null) {
            sendUpTo(added, Long.MAX_VALUE);
        } else if (sent < added) {
            thread.execute(sendAll);
        }
    }

    /** Returns the ticket of the last batch that the device has. */
    long sent() {
        return sent;
    }

    private void sendInBackground() {
        try {
            sendUpTo(added, Long.MAX_VALUE);
        } catch (DeviceException failed) {
            LOG.debug("a batch could not be submitted; whoever waits for it will be told", failed);
        }
    }

    /** Returns once the device has a batch; false on time-out. With no time at all, it leaves the work to its thread. */
    boolean sendUpTo(long ticket, long timeoutNanos) {
        while (sent < ticket) {
            check();
            if ((timeoutNanos <= 0 && thread != null && !lacksMemory) || !Waits.lock(encoding, timeoutNanos)) {
                return false;
            }
            try {
                if (sent < ticket) {
                    sendOldest();
                }
            } finally {
                encoding.unlock();
            }
        }
        return true;
    }

    private void sendOldest() {
        check();
        Batch batch = oldest();
        try {
            reader.read(batch, device.begin(batch.ticket));
            device.submit(batch.ticket);
        } catch (OutOfMemory shortage) {
            lacksMemory = true;
            throw shortage;
        } catch (RuntimeException fatal) {
            failure = fatal instanceof DeviceException known
                    ? known
                    : new DeviceException(String.valueOf(fatal.getMessage()), fatal);
            throw failure;
        }
        lacksMemory = false;
        finish(batch);
    }

    private synchronized Batch oldest() {
        return sealed.element();
    }

    private synchronized void finish(Batch batch) {
        batch.finish();
        spare.push(sealed.remove());
        sent = batch.ticket;
    }

    /** Runs a task once all that was added has gone. */
    synchronized void afterwards(Runnable task) {
        if (sealed.isEmpty()) {
            task.run();
        } else {
            sealed.getLast().afterwards.add(task);
        }
    }

    /** Throws the failure after which nothing is submitted, if there was one. */
    void check() {
        DeviceException failed = failure;
        if (failed != null) {
            throw failed;
        }
    }

    /** Waits for the batch that is being encoded, and submits no other. */
    void stop() {
        encoding.lock();
        try {
            if (failure == null) {
                failure = new DeviceException("the device has been given up");
            }
        } finally {
            encoding.unlock();
        }
        if (thread != null) {
            thread.shutdown();
        }
    }
}
