package dev.drawbridge.plan;

import dev.drawbridge.spi.Slots;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the open pass, and the open {@link Stages}, do to one piece of memory. */
public final class Usage {
    final Footprint passReads;
    final Footprint passWrites;

    private final Supplier<Footprint> footprints;

    /** By the stage's place in the ring; made when first needed. */
    private final @Nullable Accesses[] staged = new Accesses[Stages.OPEN];

    /** A bit for each place whose stage has accesses here. */
    private int stageMask;

    /** The size of a buffer that the open pass {@linkplain Paths#coarseReads reads coarsely}, or 0. */
    long coarseBytes;
    /** For an image, the pass of the open batch that stored it, as long as nothing has used it since. */
    @Nullable
    Pass storedBy;

    boolean listedInPass;

    public Origin origin = Origin.NONE;

    private Usage(Supplier<Footprint> footprints) {
        passReads = footprints.get();
        passWrites = footprints.get();
        this.footprints = footprints;
    }

    public static Usage ofBytes() {
        return new Usage(ByteRuns::new);
    }

    static Usage ofPixels() {
        return new Usage(Region::new);
    }

    boolean isImage() {
        return passReads instanceof Region;
    }

    /** Says whether the open pass or an open stage has noted an access. */
    boolean isInUse() {
        return stageMask != 0 || listedInPass;
    }

    @Nullable
    Accesses inStage(int place) {
        return Slots.has(stageMask, place) ? staged[place] : null;
    }

    Accesses enterStage(int place) {
        stageMask |= 1 << place;
        Accesses accesses = staged[place];
        if (accesses == null) {
            accesses = new Accesses(footprints.get(), footprints.get());
            staged[place] = accesses;
        }
        return accesses;
    }

    void leaveStage(int place) {
        Accesses accesses = Objects.requireNonNull(staged[place]);
        accesses.reads().clear();
        accesses.writes().clear();
        stageMask &= ~(1 << place);
    }
}
