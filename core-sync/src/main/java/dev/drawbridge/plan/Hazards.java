package dev.drawbridge.plan;

import dev.drawbridge.spi.Rects;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;

/** Finds conflicts with the open pass: two accesses to the same bytes or pixels of which at least one writes. It places nothing. */
final class Hazards {
    private final ObjectArrayList<Usage> inPass = new ObjectArrayList<>();

    private Tracker.Entry lastConflict = new Tracker.Entry();

    boolean conflictWithPass(Tracker tracker) {
        for (int i = 0; i < tracker.size(); i++) {
            Tracker.Entry access = tracker.get(i);
            Usage usage = access.usage;
            if (usage.listedInPass
                    && ((access.kind != Tracker.Kind.ATTACHMENT && access.meets(usage.passWrites))
                            || (access.writes() && access.meets(usage.passReads)))) {
                lastConflict = access;
                return true;
            }
        }
        return false;
    }

    /** Returns the access that last conflicted. */
    Tracker.Entry lastConflict() {
        return lastConflict;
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

    /** Notes the accesses of a command that {@linkplain Trailing trails} the pass. */
    void noteTrailing(Tracker tracker) {
        for (int i = 0; i < tracker.size(); i++) {
            Tracker.Entry access = tracker.get(i);
            if (!access.isLastRead) {
                noteInPass(access.usage, access.first, access.second, access.writes());
            }
            if (access.writes() && access.usage.isImage()) {
                // An attachment conflicts only with reads.
                access.usage.passReads.add(access.first, access.second);
            }
        }
    }

    /** Hands the pass's accesses to the stages, and returns the stream to write it to. */
    OpStream endPass(Stages stages) {
        for (int i = 0; i < inPass.size(); i++) {
            Usage usage = inPass.get(i);
            // Between passes an image is one thing to a GPU: caches and compression do not keep to rectangles.
            if (usage.passReads instanceof Region sampled && !sampled.isEmpty()) {
                sampled.add(Rects.ALL);
            } else if (usage.coarseBytes != 0) {
                usage.passReads.add(0, usage.coarseBytes);
                usage.coarseBytes = 0;
            }
            usage.listedInPass = false;
        }
        OpStream outer = stages.appendPass(inPass);
        inPass.clear();
        return outer;
    }
}
