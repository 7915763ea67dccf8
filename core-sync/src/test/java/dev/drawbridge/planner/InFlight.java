package dev.drawbridge.planner;

import java.util.ArrayDeque;
import java.util.Queue;

/** The batches that have been submitted and are not complete. */
final class InFlight {
    private final Queue<Batch> batches = new ArrayDeque<>();
    private long completed;

    long completed() {
        return completed;
    }

    void add(Batch batch) {
        batch.remember();
        batches.add(batch);
    }

    void checkUnchanged() {
        batches.forEach(Batch::checkUnchanged);
    }

    /** Completes those up to a ticket. Their writes are the only ones that the later batches may see. */
    void complete(long ticket) {
        if (ticket > completed) {
            checkUnchanged();
            while (!batches.isEmpty() && batches.peek().ticket <= ticket) {
                completed = batches.peek().ticket;
                batches.remove().complete();
            }
            batches.forEach(Batch::remember);
        }
    }
}
