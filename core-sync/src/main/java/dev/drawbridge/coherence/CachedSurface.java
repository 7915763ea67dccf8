package dev.drawbridge.coherence;

import dev.drawbridge.memory.internal.ByteSet;
import dev.drawbridge.plan.Image;
import dev.drawbridge.plan.Region;
import dev.drawbridge.spi.Cause;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.Resolved;
import dev.drawbridge.spi.Span;
import dev.drawbridge.spi.SurfaceLayout;
import dev.drawbridge.spi.Tally;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The image of a surface, shared by all addresses of the same backing bytes. Offsets count from its first byte. */
public final class CachedSurface implements Resident, Resolved.Copy {

    public final Image image;
    final SurfaceLayout layout;
    final ObjectArrayList<SurfacePiece> pieces = new ObjectArrayList<>(1);

    /** The bytes of which the image does not hold the newest value. */
    final ByteSet stale = new ByteSet();

    /** The bytes of which only the image holds the newest value. */
    final ByteSet dirty = new ByteSet();

    /** The bytes of which only the image holds the {@link Samples}. */
    final ByteSet unsaved = new ByteSet();

    /** The bytes that are about to be flushed or saved. */
    final ByteSet wanted = new ByteSet();

    /** Rectangles with no stale byte, and rectangles that are all dirty: they make the next draw there cheap. */
    final RectCache fresh = new RectCache();

    final RectCache claimed = new RectCache();

    /** The rectangle last collected, and the write tracker's epoch before that. */
    long collectedRect;

    long collectedEpoch;

    /** Copies for reads from anywhere, and for own-pixel reads: one draw may need the target at two moments. */
    @Nullable
    Snapshot beforeDraw;

    @Nullable
    Snapshot beforePrimitive;

    /** Its {@link SurfaceVersions}, the latest last, and the rectangles of which that one has the newest bytes. */
    final ArrayDeque<Image> versions = new ArrayDeque<>(0);

    final RectCache inLastVersion = new RectCache();

    /** Copies of other sizes, for the textures that are views of it. */
    final ObjectArrayList<Snapshot> views = new ObjectArrayList<>(0);

    /** Whether a view has been taken since the image last changed, so that a slot may hold it. */
    boolean viewed;

    long viewBytes;

    /** The multisampled image, if it is the larger surface of a target. */
    Multisampling.@Nullable Twin twin;

    private long rewritten = Rects.EMPTY;

    long lastUse;
    /** A bit for each {@link SurfaceCache.Use} that it has been found fit for. */
    int checkedUses;

    /** The backing that holds all of it, if one does. */
    final @Nullable BackingState soleBacking;

    CachedSurface(Image image, SurfaceLayout layout, Span span) {
        this.image = image;
        this.layout = layout;
        long offset = 0;
        for (int extent = 0; extent < span.extents(); extent++) {
            pieces.add(new SurfacePiece(
                    this, BackingState.of(span.backing(extent)), span.start(extent), span.end(extent), offset));
            offset += span.end(extent) - span.start(extent);
        }
        stale.add(0, offset);
        soleBacking = pieces.size() == 1 ? pieces.get(0).backing : null;
        image.usage.origin = (tally, cause, rect, unused) -> note(tally, cause, rect);
    }

    /** Tells a cause to the tally, with the bytes from a rectangle's first texel to its last. */
    public void note(Tally tally, Cause cause, long rect) {
        long inside = Rects.intersection(rect, image.whole);
        long start = layout.start(inside);
        for (int i = pieces.size() - 1; i >= 0; i--) {
            SurfacePiece piece = pieces.get(i);
            if (piece.surfaceOffset <= start) {
                long first = piece.toBacking(start);
                piece.backing.note(tally, cause, first, first + layout.end(inside) - start);
                return;
            }
        }
    }

    @Override
    public boolean isDestroyed() {
        return image.retired;
    }

    /** Says whether destroying it would lose bytes or samples. */
    boolean holdsNewest() {
        return !dirty.isEmpty() || !unsaved.isEmpty();
    }

    boolean isOver(Span span) {
        boolean same = pieces.size() == span.extents();
        for (int i = 0; same && i < pieces.size(); i++) {
            SurfacePiece piece = pieces.get(i);
            same = piece.start == span.start(i)
                    && piece.end == span.end(i)
                    && piece.backing.memory() == span.backing(i);
        }
        return same;
    }

    /** Says whether aliases put two texels on one byte; the gaps between rows do not count. */
    boolean repeatsABackingByte() {
        Map<BackingState, ByteSet> seen = new HashMap<>();
        RectRuns runs = new RectRuns();
        for (runs.reset(this, image.whole); runs.next(); ) {
            ByteSet bytes = seen.computeIfAbsent(runs.piece().backing, unused -> new ByteSet());
            if (bytes.intersects(runs.backingStart(), runs.backingEnd())) {
                return true;
            }
            bytes.add(runs.backingStart(), runs.backingEnd());
        }
        return false;
    }

    /** Comes before any byte stops being stale. */
    void wake() {
        for (int i = 0; i < pieces.size(); i++) {
            pieces.get(i).backing.surfaces.wake(pieces.get(i));
        }
    }

    /** Something else has written these bytes. */
    void invalidate(long start, long end) {
        if (!versions.isEmpty()) {
            inLastVersion.removeOverlapping(Rects.ALL);
        }
        // Stale bytes are neither dirty nor in a cached rectangle, so there would be nothing to do.
        if (!stale.covers(start, end)) {
            stale.add(start, end);
            dirty.remove(start, end);
            unsaved.remove(start, end);
            long rect = layout.rectAround(start, end);
            fresh.removeOverlapping(rect);
            claimed.removeOverlapping(rect);
        }
    }

    /** The image's pixels have changed in a rectangle. */
    public void outdateSnapshots(long rect) {
        if (!views.isEmpty()) {
            outdateViews(rect);
        }
        rewritten = Rects.hull(rewritten, rect);
        if (beforeDraw != null) {
            beforeDraw.valid().removeOverlapping(rect);
        }
        if (beforePrimitive != null) {
            beforePrimitive.valid().removeOverlapping(rect);
        }
    }

    public void outdateSnapshots(Region pixels) {
        if (!views.isEmpty()) {
            outdateViews(pixels.hull());
        }
        if (beforeDraw != null) {
            beforeDraw.valid().removeOverlapping(pixels);
        }
        if (beforePrimitive != null) {
            beforePrimitive.valid().removeOverlapping(pixels);
        }
    }

    void outdateTwin(long rect) {
        if (twin != null) {
            twin.outdate(rect);
        }
    }

    boolean isOnlySampled() {
        return checkedUses == SurfaceCache.Use.TEXTURE.bit;
    }

    private void outdateViews(long rect) {
        for (int i = 0; i < views.size(); i++) {
            views.get(i).valid().removeOverlapping(rect);
        }
        if (viewed) {
            viewed = false;
            pieces.get(0).backing.memory().advanceEpoch();
        }
    }

    /** Returns a rectangle around all that anything but a draw has changed since the last call. */
    public long takeRewritten() {
        long rect = rewritten;
        rewritten = Rects.EMPTY;
        return rect;
    }

    long imageBytes() {
        return Math.max(MIN_IMAGE_BYTES, image.sizeBytes());
    }

    @Override
    public long residentBytes() {
        return viewBytes
                + (twin == null ? 0 : twin.image.sizeBytes())
                + imageBytes()
                        * (1 + versions.size() + (beforeDraw == null ? 0 : 1) + (beforePrimitive == null ? 0 : 1));
    }

    @Override
    public long lastUse() {
        return lastUse;
    }
}
