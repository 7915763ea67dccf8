package dev.drawbridge.coherence;

import dev.drawbridge.spi.Span;
import org.jspecify.annotations.Nullable;

/** The place of a palette. All textures that use it share one, so that a write there costs the same however many they are. */
final class CachedPalette extends TextureBytes {
    record Place(long address, long bytes) {}

    final Place place;

    /** Null once the bytes have been written. */
    @Nullable
    PaletteValues values;

    CachedPalette(Place place, Span span) {
        this.place = place;
        watch(span, 0, 0);
    }

    @Override
    void written(int part, long from, long to) {
        if (values != null) {
            values.leftPlace();
            values = null;
        }
    }

    @Override
    public long residentBytes() {
        return 0;
    }
}
