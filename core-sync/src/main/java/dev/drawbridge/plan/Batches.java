package dev.drawbridge.plan;

import dev.drawbridge.DeviceException;
import dev.drawbridge.DeviceLostException;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.Device;
import dev.drawbridge.spi.device.DeviceResource;
import dev.drawbridge.spi.device.OutOfMemory;
import java.util.ArrayDeque;

/** Counts tickets, and destroys resources once the batches that used them are complete. */
public final class Batches {
    private final Device device;
    private final Loss loss;
    private final int maxInFlight;
    private final ReadTracking reads;
    private long open = 1;
    private long completed;

    private record Retired(DeviceResource resource, long ticket) {}

    private final ArrayDeque<Retired> retired = new ArrayDeque<>();

    /** Memory that cannot be used again until the open batch is complete. */
    private long heldBytes;

    public Batches(Device device, Loss loss, Options options, Tally tally) {
        this.device = device;
        this.loss = loss;
        this.maxInFlight = options.get(Option.BATCHES_IN_FLIGHT).intValue();
        this.reads = new ReadTracking(options.get(Option.ADAPTIVE_READ_TRACKING), tally);
    }

    /** Returns the ticket that the batch being recorded will have. */
    public long open() {
        return open;
    }

    /** Returns the last ticket known to be complete, without asking the device. */
    public long completed() {
        return completed;
    }

    /** Does not fail for lack of memory, so it can be asked in the middle of a command. */
    public long poll() {
        try {
            if (completed < open - 1) {
                loss.check();
                completed = device.completedTicket();
            }
            return completed;
        } catch (OutOfMemory unknown) {
            return completed;
        } catch (DeviceException failure) {
            throw lose(failure);
        }
    }

    public void await(long ticket) {
        try {
            if (ticket > completed) {
                loss.check();
                device.await(ticket, Long.MAX_VALUE);
                completed = ticket;
            }
        } catch (DeviceException failure) {
            throw failure instanceof OutOfMemory ? failure : lose(failure);
        }
    }

    /** Gives the device up, and returns what to throw. */
    public DeviceLostException lose(RuntimeException cause) {
        return loss.declare(cause);
    }

    public void checkNotLost() {
        loss.check();
    }

    /** Sends the batch that has just been encoded, first waiting if too many are in flight. */
    void submit() {
        await(open - maxInFlight);
        device.submit(open);
        reads.endBatch(open++);
        heldBytes = 0;
    }

    int maxUnfinished() {
        return maxInFlight + 1;
    }

    ReadTracking reads() {
        return reads;
    }

    public void hold(long bytes) {
        heldBytes += bytes;
    }

    public long heldBytes() {
        return heldBytes;
    }

    /** Takes over a resource that the open batch may use. */
    public void retire(DeviceResource resource, long bytes) {
        retired.add(new Retired(resource, open));
        hold(bytes);
    }

    public void destroyRetired(long upToTicket) {
        while (!retired.isEmpty() && retired.element().ticket() <= upToTicket) {
            retired.remove().resource().destroy();
        }
    }
}
