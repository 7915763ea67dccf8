package dev.drawbridge.memory.internal;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A device that logs what it is asked, and whose GPU writes {@link #GPU_BYTE}. */
class FakeClient implements MemoryClient {
    static final byte GPU_BYTE = 0x77;

    final List<String> calls = new CopyOnWriteArrayList<>();
    private final AddressSpace space;
    private long completedTicket = Long.MAX_VALUE;

    FakeClient(AddressSpace space) {
        this.space = space;
    }

    static FakeClient attachedTo(AddressSpace space) {
        FakeClient client = new FakeClient(space);
        space.attach(client);
        return client;
    }

    /** Records a command that writes a span of one range. */
    synchronized void gpuWrite(long address, long bytes, long ticket) {
        Range range = space.lease().find(address);
        long start = range.offsetOf(address);
        range.pin(ticket);
        collect(range.backing(), start, start + bytes);
        range.backing().ownership().add(start, start + bytes);
    }

    /** Lets the GPU get this far and no farther. */
    synchronized void completeUpTo(long ticket) {
        completedTicket = ticket;
        notifyAll();
    }

    @Override
    public synchronized void acquire(HostMemory backing, long start, long end) {
        calls.add("acquire " + start + ".." + end);
        collect(backing, start, end);
        Ownership owned = backing.ownership();
        for (long at = owned.nextSet(start, end); at < end; at = owned.nextSet(at + 1, end)) {
            backing.copyIn(at, ByteBuffer.wrap(new byte[] {GPU_BYTE}), 0, 1);
        }
        owned.remove(start, end);
    }

    @Override
    public synchronized long quiesce(List<Range> replaced, long address, long bytes) {
        long ticket = replaced.stream().mapToLong(Range::lastUse).max().orElseThrow();
        calls.add("quiesce 0x%x+%d ticket %d".formatted(address, bytes, ticket));
        return ticket;
    }

    @Override
    public synchronized boolean awaitRelease(long ticket, long timeoutNanos) {
        long start = System.nanoTime();
        while (completedTicket < ticket && System.nanoTime() - start < timeoutNanos) {
            try {
                wait(10);
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        }
        return completedTicket >= ticket;
    }

    @Override
    public synchronized void forget(HostMemory backing, long start, long end) {
        calls.add("forget " + start + ".." + end);
        collect(backing, start, end);
    }

    @Override
    public synchronized void runLocked(Runnable task) {
        task.run();
    }

    @Override
    public synchronized void backingGone(HostMemory backing) {
        calls.add(backing.isMapped() ? "mapped again" : "gone");
    }

    private static void collect(HostMemory backing, long start, long end) {
        backing.reports().collect(start, end, backing.ownership()::remove);
    }
}
