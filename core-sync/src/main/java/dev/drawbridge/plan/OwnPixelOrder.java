package dev.drawbridge.plan;

import dev.drawbridge.format.Limits;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.Slots;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Where the GPU does not order own-pixel reads, finds the draws of a pass that need a barrier before them. */
final class OwnPixelOrder {
    /** By slot: the pixels written, and read, since the last barrier in the pass. */
    private final Region[] written = regions();

    private final Region[] read = regions();

    /** The slots that have had an own-pixel read in this pass; the others cost nothing. */
    private int watched;

    /** What every read counts as, where reads are coarse. */
    private final @Nullable Region everywhere;

    OwnPixelOrder(boolean coarseReads) {
        everywhere = coarseReads ? new Region() : null;
        if (everywhere != null) {
            everywhere.add(Rects.ALL);
        }
    }

    private static Region[] regions() {
        Region[] regions = new Region[Limits.OWN_PIXEL_SLOTS];
        Arrays.setAll(regions, slot -> new Region());
        return regions;
    }

    void beginPass() {
        watched = 0;
    }

    /** Notes an access to some pixels, not yet among the pass's hazards, and says whether a barrier must precede it. */
    boolean needsBarrier(Pass pass, int readMask, int writtenTargets, Region pixels) {
        if ((watched | readMask) == 0) {
            return false;
        }
        int writeMask = writtenTargets | (readMask & 1 << Limits.LEDGER_SLOT);
        for (int rest = readMask & ~watched; rest != 0; rest = Slots.rest(rest)) {
            watch(Slots.first(rest), pass);
        }
        Region readPixels = everywhere == null ? pixels : everywhere;
        boolean barrier = meets(written, readMask, readPixels) || meets(read, writeMask & watched, pixels);
        if (barrier) {
            for (int rest = watched; rest != 0; rest = Slots.rest(rest)) {
                written[Slots.first(rest)].clear();
                read[Slots.first(rest)].clear();
            }
        }
        add(read, readMask, readPixels);
        add(written, writeMask & watched, pixels);
        return barrier;
    }

    private void watch(int slot, Pass pass) {
        watched |= 1 << slot;
        read[slot].clear();
        written[slot].clear();
        if (slot != Limits.LEDGER_SLOT) {
            written[slot].addAll(pass.image(slot).usage.passWrites);
        }
    }

    private static boolean meets(Region[] regions, int mask, Region pixels) {
        for (int rest = mask; rest != 0; rest = Slots.rest(rest)) {
            if (regions[Slots.first(rest)].meets(pixels)) {
                return true;
            }
        }
        return false;
    }

    private static void add(Region[] regions, int mask, Region pixels) {
        for (int rest = mask; rest != 0; rest = Slots.rest(rest)) {
            regions[Slots.first(rest)].addAll(pixels);
        }
    }
}
