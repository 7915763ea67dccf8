package dev.drawbridge.coherence;

import dev.drawbridge.Counter;
import dev.drawbridge.plan.Image;
import dev.drawbridge.plan.Paths;
import dev.drawbridge.plan.Plan;
import dev.drawbridge.spi.Cause;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.Device;
import dev.drawbridge.spi.device.ImageShape;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/** Copies the part of a target that a draw reads, unless an earlier copy of it still holds. */
public final class Snapshots {
    private final Device device;
    private final Plan plan;
    private final MemoryBudget budget;
    private final boolean reuse;
    private final Tally tally;
    private boolean exist;

    Snapshots(Device device, Plan plan, MemoryBudget budget, Paths paths, Tally tally) {
        this.device = device;
        this.plan = plan;
        this.budget = budget;
        this.reuse = paths.reusesSnapshots;
        this.tally = tally;
    }

    /** Says whether {@link #beforeDraw} would copy nothing. */
    public boolean holds(CachedSurface surface, LongArrayList rects) {
        Snapshot snapshot = surface.beforeDraw;
        boolean holds = true;
        for (int i = 0; holds && i < rects.size(); i++) {
            holds = snapshot != null && snapshot.valid().contains(rects.getLong(i));
        }
        return holds;
    }

    /** Returns an image that shows these rectangles of the surface as they are now, until the next call. */
    public Image beforeDraw(CachedSurface surface, LongArrayList rects) {
        if (surface.beforeDraw == null) {
            surface.beforeDraw = create(surface);
        }
        for (int i = 0; i < rects.size(); i++) {
            update(surface, surface.beforeDraw, rects.getLong(i));
        }
        return surface.beforeDraw.image();
    }

    /** Does the same with another image, so that the two can show different moments. */
    public Image beforePrimitive(CachedSurface surface, long rect) {
        if (surface.beforePrimitive == null) {
            surface.beforePrimitive = create(surface);
        }
        update(surface, surface.beforePrimitive, rect);
        return surface.beforePrimitive.image();
    }

    private void update(CachedSurface surface, Snapshot snapshot, long rect) {
        if (snapshot.valid().contains(rect)) {
            tally.count(Counter.SNAPSHOT_REUSES);
            return;
        }
        surface.note(
                tally, snapshot.equals(surface.beforeDraw) ? Cause.TEXTURE_SNAPSHOT : Cause.OWN_PIXEL_SNAPSHOT, rect);
        plan.copyImage(surface.image, snapshot.image(), rect);
        tally.count(Counter.SNAPSHOTS);
        if (reuse) {
            snapshot.valid().add(rect);
        }
    }

    /** Says whether any has ever been made. */
    public boolean exist() {
        return exist;
    }

    private Snapshot create(CachedSurface surface) {
        exist = true;
        SurfaceLayout layout = surface.layout;
        Image image = new Image(
                device,
                ImageShape.flat(layout.format(), layout.width(), layout.height(), false, false),
                surface.image.scale);
        budget.charge(surface.imageBytes());
        return new Snapshot(image, new RectCache());
    }
}
