package dev.drawbridge.capture;

import dev.drawbridge.Surface;
import dev.drawbridge.spi.Draw;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.SurfaceBinding;

/** Writes promises from which a replay works out the same rectangles and vertex range as a draw had. */
final class CapturedPromises {
    private CapturedPromises() {}

    static void write(RecordWriter out, Draw draw) {
        if (draw.bounds != draw.scissor) {
            out.begin(Tag.BOUNDS).rect(draw.bounds).end();
        }
        if (!draw.primitiveBounds.isEmpty()) {
            out.begin(Tag.PRIMITIVE_BOUNDS).number(draw.primitiveBounds.size());
            draw.primitiveBounds.forEach(out::rect);
            out.end();
        }
        if (draw.noOverlap) {
            out.begin(Tag.NO_OVERLAP).end();
        }
        if (draw.rangeIsPromised) {
            out.begin(Tag.VERTEX_RANGE)
                    .number(draw.minVertex)
                    .number(draw.maxVertex - draw.minVertex + 1L)
                    .end();
        }
        for (int rest = draw.bindings.surfaceMask(); rest != 0; rest = Slots.rest(rest)) {
            writeReads(out, Slots.first(rest), draw.bindings.textures[Slots.first(rest)]);
        }
    }

    private static void writeReads(RecordWriter out, int slot, SurfaceBinding texture) {
        Surface surface = texture.surface();
        if (texture.readRects().size() == 1
                && texture.readRects().getLong(0) == Rects.ofSize(0, 0, surface.width(), surface.height())) {
            return;
        }
        for (int i = 0; i < texture.readRects().size(); i++) {
            long rect = texture.readRects().getLong(i);
            out.begin(Tag.READS_WITHIN).number(slot);
            if (texture.filters()) {
                // The recorder will add the filter's footprint again.
                out.number(inner(Rects.left(rect), Rects.right(rect)))
                        .number(inner(Rects.top(rect), Rects.bottom(rect)));
                out.number(Math.max(1, Rects.width(rect) - 2)).number(Math.max(1, Rects.height(rect) - 2));
            } else {
                out.rect(rect);
            }
            out.end();
        }
    }

    /** A footprint under three texels wide was cut off at one of the texture's edges. */
    private static int inner(int start, int end) {
        return start == 0 && end < 3 ? end - 2 : start + 1;
    }
}
