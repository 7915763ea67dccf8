package dev.drawbridge.coherence;

import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.plan.Batches;
import dev.drawbridge.spi.ResolvedTexture;
import dev.drawbridge.spi.Span;
import it.unimi.dsi.fastutil.objects.ObjectOpenHashSet;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/** Watches the places of palettes, and says what they hold. */
final class Palettes {
    /** Values are remembered only so that meeting them again allocates nothing. */
    private static final long MAX_KNOWN_BYTES = 4 << 20;

    private static final int OVERHEAD_BYTES = 64;

    private final MemoryBudget budget;
    private final Batches batches;
    private final boolean byValue;
    private final Map<CachedPalette.Place, CachedPalette> byPlace = new HashMap<>();
    private final ObjectOpenHashSet<PaletteValues> known = new ObjectOpenHashSet<>();
    private long knownBytes;
    private final PaletteValues probe = new PaletteValues();
    private byte[] array = new byte[0];
    private ByteBuffer entries = ByteBuffer.wrap(array);

    Palettes(MemoryBudget budget, Batches batches, Options options) {
        this.budget = budget;
        this.batches = batches;
        byValue = options.get(Option.PALETTE_IMAGES);
    }

    /** Collects a texture's palette, and returns its newest values. */
    PaletteValues of(ResolvedTexture source) {
        Span span = source.palette;
        if (span == null) {
            return PaletteValues.NONE;
        }
        CachedPalette palette = (CachedPalette) source.paletteCopy;
        if (palette == null || palette.isDestroyed()) {
            palette = lookUp(span);
            source.paletteCopy = palette;
        }
        palette.lastUse = batches.open();
        palette.collect();
        PaletteValues values = palette.values;
        if (values == null) {
            values = byValue && !Gatherer.isGpuOwned(span) ? read(span) : new PaletteValues();
            palette.values = values;
        }
        return values;
    }

    private CachedPalette lookUp(Span span) {
        var place = new CachedPalette.Place(span.address(), span.bytes());
        CachedPalette found = byPlace.get(place);
        if (found != null) {
            if (found.extentCount() == span.extents() && found.watches(0, span, 0, 0)) {
                return found;
            }
            destroy(found);
        }
        CachedPalette made = new CachedPalette(place, span);
        byPlace.put(place, made);
        budget.add(made);
        return made;
    }

    private PaletteValues read(Span span) {
        int bytes = (int) span.bytes();
        if (entries.capacity() < bytes + Long.BYTES) {
            array = new byte[bytes + Long.BYTES];
            entries = ByteBuffer.wrap(array);
        }
        Gatherer.copyOut(span, entries);
        probe.standFor(array, bytes);
        PaletteValues values = known.get(probe);
        if (values == null) {
            if (knownBytes > MAX_KNOWN_BYTES) {
                known.clear();
                knownBytes = 0;
            }
            values = probe.copy();
            known.add(values);
            knownBytes += bytes + OVERHEAD_BYTES;
        }
        return values;
    }

    void destroy(CachedPalette palette) {
        palette.written(0, 0, palette.place.bytes());
        palette.stopWatching();
        byPlace.remove(palette.place);
        budget.remove(palette);
    }
}
