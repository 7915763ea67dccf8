package dev.drawbridge.plan;

import dev.drawbridge.BadCommandException;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.format.Limits;
import dev.drawbridge.spi.DynamicState;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.device.Capabilities;
import java.util.Arrays;

/** Which way each kind of work goes, given the options and what the device can do. */
public final class Paths {
    /** The rungs for own-pixel reads, best first. */
    public enum OwnPixels {
        TILE,
        BARRIERS,
        SNAPSHOTS
    }

    public final Capabilities device;
    public final int renderScale;
    public final OwnPixels ownPixels;
    public final boolean interlocks;
    public final boolean regroups;
    public final boolean samplesInPlace;
    public final boolean reusesSnapshots;
    public final boolean eager;
    public final boolean skipsUnreadyDraws;
    public final boolean narrowTriples;
    public final boolean unclampsFetches;
    public final boolean remembersIndexRanges;
    public final boolean streaks;
    public final boolean repeats;
    public final boolean sharesLists;
    public final boolean pushesUniforms;
    public final boolean lazyStencil;
    final boolean mergesDraws;
    final boolean discardsStores;
    final boolean hoists;
    final boolean trails;
    final boolean sharesBarriers;
    final boolean waitingClears;
    final boolean widePasses;
    public final boolean dropsRedundantState;
    /**
     * The validation layer cannot tell which vertices, uniforms, texels or own pixels a draw reads, and would report hazards that are
     * none. While it is on, such reads count as reads of their whole buffer or image.
     */
    public final boolean coarseReads;

    public Paths(Options options, Capabilities device) {
        this.device = device;
        renderScale = options.get(Option.RENDER_SCALE).intValue();
        if (options.get(Option.TILE_READS) && device.orderedAttachmentReads()) {
            ownPixels = OwnPixels.TILE;
        } else {
            ownPixels = options.get(Option.IN_PASS_BARRIERS) ? OwnPixels.BARRIERS : OwnPixels.SNAPSHOTS;
        }
        interlocks = options.get(Option.INTERLOCK) && ownPixels == OwnPixels.BARRIERS;
        regroups = options.get(Option.REGROUPING);
        samplesInPlace = options.get(Option.SAMPLE_IN_PLACE) && device.feedbackLoops();
        reusesSnapshots = options.get(Option.SNAPSHOT_REUSE);
        eager = options.get(Option.EAGER);
        skipsUnreadyDraws = options.get(Option.SKIP_UNREADY_DRAWS);
        narrowTriples = options.get(Option.NARROW_TRIPLES);
        streaks = options.get(Option.STREAKS) && options.get(Option.DROP_REDUNDANT_STATE);
        repeats = streaks && options.get(Option.REPEATS);
        sharesLists = options.get(Option.SHARED_LISTS);
        unclampsFetches = options.get(Option.UNCLAMPED_FETCHES);
        remembersIndexRanges = options.get(Option.INDEX_RANGES);
        pushesUniforms = options.get(Option.PUSHED_UNIFORMS);
        lazyStencil = options.get(Option.LAZY_STENCIL);
        mergesDraws = options.get(Option.MERGE_DRAWS);
        discardsStores = options.get(Option.DISCARDED_STORES);
        hoists = options.get(Option.HOISTING);
        trails = hoists && options.get(Option.TRAILING);
        sharesBarriers = options.get(Option.SHARED_BARRIERS);
        waitingClears = options.get(Option.WAITING_CLEARS);
        widePasses = options.get(Option.WIDE_PASSES);
        dropsRedundantState = options.get(Option.DROP_REDUNDANT_STATE);
        coarseReads = options.get(Option.VALIDATION);
    }

    /** Refuses a viewport that is too large for the device at this render scale. */
    public void checkViewport(DynamicState dynamic) {
        if (!dynamic.viewportFollowsTargets) {
            float[] viewport = dynamic.viewport;
            float reach = Math.max(Math.abs(viewport[0]) + viewport[2], Math.abs(viewport[1]) + Math.abs(viewport[3]));
            int maxSide = device.maxImageSide() / renderScale;
            if (Math.max(viewport[2], Math.abs(viewport[3])) > maxSide || reach >= 2 * maxSide) {
                throw new BadCommandException("viewport %s is beyond this device's limit of %d pixels a side"
                        .formatted(Arrays.toString(viewport), maxSide));
            }
        }
    }

    /** For a draw that no image has to be made for. */
    public void checkArea(long area) {
        Limits.check(
                "the side of a draw's area",
                Math.max(Rects.right(area), Rects.bottom(area)),
                0,
                device.maxImageSide() / renderScale);
    }
}
