package dev.drawbridge.capture;

import dev.drawbridge.spi.Draw;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.SurfaceBinding;

/** Writes promises from which a replay works out the same rectangles and vertex range as a draw had. */
final class CapturedPromises {
    private CapturedPromises() {}

    static void write(RecordWriter out, Draw draw) {
        if (draw.bounds != draw.scissor) {
            out.begin(Tag.BOUNDS).rect(draw.bounds).end();
        }
        // Rectangles that the shader forms are held as instances of one strip, for which only the hull is true.
        if (!draw.primitiveBounds.isEmpty() && !draw.state().pairsVertices) {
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
        if (draw.indirect) {
            out.begin(Tag.INDEX_RANGE).number(draw.first).number(draw.count).end();
            out.begin(Tag.INSTANCE_RANGE)
                    .number(draw.firstInstance)
                    .number(draw.instanceCount)
                    .end();
        }
        for (int rest = draw.bindings.textureMask; rest != 0; rest = Slots.rest(rest)) {
            writeReads(out, Slots.first(rest), draw.bindings.textures[Slots.first(rest)]);
        }
    }

    private static void writeReads(RecordWriter out, int slot, SurfaceBinding texture) {
        if (!texture.readsAll) {
            texture.promisedRects.forEach((long rect) ->
                    out.begin(Tag.READS_WITHIN).number(slot).rect(rect).end());
        }
    }
}
