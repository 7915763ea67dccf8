package dev.drawbridge.plan;

import dev.drawbridge.spi.Cause;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.Encoder;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;

/** Finds conflicts: two tracker to the same bytes or pixels of which at least one writes. It places nothing. */
final class Hazards {
    private final ObjectArrayList<Usage> inPass = new ObjectArrayList<>();
    private final ObjectArrayList<Usage> pending = new ObjectArrayList<>();
    private int pendingWork;
    private Tracker.Entry lastConflict = new Tracker.Entry();

    /** Returns the kinds of work, as {@link Encoder#barrier} names them, done since the last barrier. */
    int pendingWork() {
        return pendingWork;
    }

    boolean conflictWithPass(Tracker tracker) {
        for (int i = 0; i < tracker.size(); i++) {
            Tracker.Entry access = tracker.get(i);
            Usage usage = access.usage;
            if (usage.listedInPass
                    && ((access.kind != Tracker.Kind.ATTACHMENT && meets(usage.passWrites, access))
                            || (access.kind != Tracker.Kind.READ && meets(usage.passReads, access)))) {
                lastConflict = access;
                return true;
            }
        }
        return false;
    }

    /** Tells the tally where the last conflict with the pass was found. */
    void explainConflict(Tally tally, Cause cause) {
        lastConflict.usage.origin.note(tally, cause, lastConflict.first, lastConflict.second);
    }

    boolean conflictWithPending(Tracker tracker) {
        for (int i = 0; i < tracker.size(); i++) {
            Tracker.Entry access = tracker.get(i);
            Usage usage = access.usage;
            if (meets(usage.pendingWrites, access)
                    || (access.kind != Tracker.Kind.READ && meets(usage.pendingReads, access))) {
                return true;
            }
        }
        return false;
    }

    private static boolean meets(Footprint footprint, Tracker.Entry access) {
        return !footprint.isEmpty() && footprint.meets(access.first, access.second);
    }

    void noteInPass(Usage usage, long first, long second, boolean writes) {
        listInPass(usage);
        (writes ? usage.passWrites : usage.passReads).add(first, second);
    }

    /** Notes that the pass writes all of an attachment. */
    void noteWholeWrite(Image image) {
        listInPass(image.usage);
        image.usage.passWrites.add(image.whole, 0);
    }

    private void listInPass(Usage usage) {
        if (!usage.listedInPass) {
            usage.listedInPass = true;
            usage.storedBy = null;
            inPass.add(usage);
        }
    }

    void notePending(Usage usage, long first, long second, boolean writes) {
        usage.storedBy = null;
        listAsPending(usage);
        (writes ? usage.pendingWrites : usage.pendingReads).add(first, second);
    }

    void notePendingWork(int work) {
        pendingWork |= work;
    }

    private void listAsPending(Usage usage) {
        if (!usage.listedAsPending) {
            usage.listedAsPending = true;
            pending.add(usage);
        }
    }

    /** Says whether the pass that is ending must wait for pending work. */
    boolean passConflictsWithPending() {
        boolean conflict = false;
        for (int i = 0; i < inPass.size(); i++) {
            Usage usage = inPass.get(i);
            // Between passes an image is one thing to a GPU: caches and compression do not keep to rectangles.
            if (usage.passReads instanceof Region sampled && !sampled.isEmpty()) {
                sampled.add(Rects.ALL);
            }
            conflict = conflict
                    || usage.pendingWrites.meets(usage.passReads)
                    || usage.pendingWrites.meets(usage.passWrites)
                    || usage.pendingReads.meets(usage.passWrites);
        }
        return conflict;
    }

    /** Makes the pass's tracker pending. */
    void endPass() {
        pendingWork |= Encoder.DRAWS;
        for (int i = 0; i < inPass.size(); i++) {
            Usage usage = inPass.get(i);
            listAsPending(usage);
            usage.pendingReads.takeAll(usage.passReads);
            usage.pendingWrites.takeAll(usage.passWrites);
            usage.listedInPass = false;
        }
        inPass.clear();
    }

    /** Forgets what was pending, once a barrier covers it. */
    void fence() {
        for (int i = 0; i < pending.size(); i++) {
            Usage usage = pending.get(i);
            usage.pendingReads.clear();
            usage.pendingWrites.clear();
            usage.listedAsPending = false;
        }
        pending.clear();
        pendingWork = 0;
    }
}
