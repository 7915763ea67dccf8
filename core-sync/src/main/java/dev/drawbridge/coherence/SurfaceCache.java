package dev.drawbridge.coherence;

import dev.drawbridge.BadCommandException;
import dev.drawbridge.Surface;
import dev.drawbridge.plan.Batches;
import dev.drawbridge.plan.Image;
import dev.drawbridge.plan.Paths;
import dev.drawbridge.spi.Span;
import dev.drawbridge.spi.SurfaceBinding;
import dev.drawbridge.spi.device.Device;
import dev.drawbridge.spi.device.ImageShape;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds or makes the image for a bound surface, and owns them all. */
public final class SurfaceCache {
    /** What a command does with a surface. */
    public enum Use {
        TEXTURE,
        TARGET,
        STORAGE
    }

    /** What one slot last resolved to. */
    public static final class Slot {
        private long version = -1;
        private @Nullable CachedSurface surface;

        /** Says whether it is still what the binding resolves to. */
        public boolean holds(SurfaceBinding binding) {
            return version == binding.version && surface != null && !surface.image.retired;
        }

        public CachedSurface surface() {
            return Objects.requireNonNull(surface);
        }

        public static Slot[] array(int length) {
            Slot[] slots = new Slot[length];
            Arrays.setAll(slots, slot -> new Slot());
            return slots;
        }
    }

    private final Device device;
    private final Batches batches;
    private final MemoryBudget budget;
    private final SurfaceFlusher flusher;
    private final int renderScale;

    SurfaceCache(Device device, Batches batches, MemoryBudget budget, SurfaceFlusher flusher, Paths paths) {
        this.device = device;
        this.batches = batches;
        this.budget = budget;
        this.flusher = flusher;
        this.renderScale = paths.renderScale;
    }

    /** A command resolves its textures last, since one that becomes a target or storage may get a new image. */
    public CachedSurface resolve(SurfaceBinding binding, Use use, Slot slot) {
        if (!slot.holds(binding)) {
            CachedSurface surface = lookUp(binding, use);
            if (use != Use.TEXTURE && binding.span.overlapsItself() && surface.repeatsABackingByte()) {
                throw new BadCommandException("%s is %s, and two of its texels are the same memory"
                        .formatted(binding.name, binding.surface()));
            }
            slot.surface = surface;
            slot.version = binding.version;
        }
        slot.surface().lastUse = batches.open();
        return slot.surface();
    }

    private CachedSurface lookUp(SurfaceBinding binding, Use use) {
        int scale = use == Use.TARGET ? renderScale : 1;
        if (use != Use.TEXTURE) {
            checkUsable(binding, use, scale);
        }
        Span span = binding.span;
        ObjectArrayList<SurfacePiece> candidates =
                BackingState.of(span.backing(0)).surfaces.startingAt(span.start(0));
        for (int i = 0; i < candidates.size(); i++) {
            CachedSurface found = candidates.get(i).surface;
            if (found.layout.describes(binding.surface()) && found.isOver(span)) {
                if (use == Use.TEXTURE && !found.canBeSampled) {
                    checkUsable(binding, use, scale);
                    found.canBeSampled = true;
                }
                if (use == Use.TEXTURE || (found.image.scale == scale && (use == Use.TARGET || found.image.storage))) {
                    return found;
                }
                evict(found);
                break;
            }
        }
        checkUsable(binding, use, scale);
        return create(SurfaceLayout.of(binding.surface()), span, scale, use == Use.STORAGE);
    }

    private void checkUsable(SurfaceBinding binding, Use use, int scale) {
        Surface surface = binding.surface();
        int maxSide = device.capabilities().maxImageSide() / scale;
        if (Math.max(surface.width(), surface.height()) > maxSide) {
            throw new BadCommandException("%s is %s, beyond this device's limit of %d pixels a side"
                    .formatted(binding.name, surface, maxSide));
        }
        boolean usable =
                switch (use) {
                    case TEXTURE -> device.canSample(surface.format());
                    case TARGET -> device.canRender(surface.format());
                    case STORAGE -> device.canStore(surface.format());
                };
        if (!usable) {
            throw new BadCommandException(
                    "%s is %s, a format that this device cannot use so".formatted(binding.name, surface));
        }
    }

    private CachedSurface create(SurfaceLayout layout, Span span, int scale, boolean storage) {
        Image image = new Image(
                device,
                ImageShape.flat(
                        layout.format(), layout.width(), layout.height(), device.canRender(layout.format()), storage),
                scale);
        CachedSurface surface = new CachedSurface(image, layout, span);
        surface.pieces.forEach(piece -> piece.backing.surfaces.add(piece));
        budget.add(surface);
        return surface;
    }

    /** Destroys a surface, having moved the bytes that only it holds to the mirror. */
    void evict(CachedSurface surface) {
        flusher.flushAll(surface);
        destroy(surface);
    }

    void destroy(CachedSurface surface) {
        surface.pieces.forEach(piece -> piece.backing.surfaces.remove(piece));
        surface.pieces.clear();
        budget.remove(surface);
        surface.image.retired = true;
        batches.retire(surface.image.device, surface.residentBytes());
        for (Snapshot snapshot : Arrays.asList(surface.beforeDraw, surface.beforePrimitive)) {
            if (snapshot != null) {
                batches.retire(snapshot.image().device, 0);
            }
        }
    }
}
