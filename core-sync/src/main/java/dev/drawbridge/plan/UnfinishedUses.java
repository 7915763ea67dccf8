package dev.drawbridge.plan;

import java.util.Arrays;

/** The bytes of one buffer that each recorded or in-flight batch uses. */
final class UnfinishedUses {
    private final Batches batches;
    private final long[] tickets;
    private final ByteRuns[] uses;
    private int current;
    private long polledInTicket;

    UnfinishedUses(Batches batches) {
        this.batches = batches;
        tickets = new long[batches.maxUnfinished()];
        uses = new ByteRuns[tickets.length];
        Arrays.setAll(uses, slot -> new ByteRuns());
    }

    void add(long start, long end) {
        if (!batches.reads().isOn()) {
            return;
        }
        long ticket = batches.open();
        if (tickets[current] != ticket) {
            // The oldest slot's batch is complete, as no more than that many are ever unfinished.
            current = (current + 1) % tickets.length;
            tickets[current] = ticket;
            uses[current].clear();
        }
        uses[current].add(start, end);
    }

    boolean meet(long start, long end, long lastUse) {
        if (polledInTicket != batches.open()) {
            polledInTicket = batches.open();
            batches.poll();
        }
        long completed = batches.completed();
        if (lastUse <= completed) {
            return false;
        }
        batches.reads().ask();
        if (batches.reads().lastUntrackedTicket() > completed) {
            return true;
        }
        for (int slot = 0; slot < tickets.length; slot++) {
            if (tickets[slot] > completed && uses[slot].meets(start, end)) {
                return true;
            }
        }
        return false;
    }
}
