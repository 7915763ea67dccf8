package dev.drawbridge.examples.psp.draw;

import dev.drawbridge.VertexFormat;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.examples.psp.chip.VertexType;
import dev.drawbridge.examples.psp.chip.VertexType.Part;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.stream.IntStream;

/**
 * Describes the GE's vertices to the library, at the locations that {@code attributes.glsl} reads. Integers arrive
 * scaled and not normalised, because the GE divides by 128 where the host would by 127.
 */
final class VertexLayouts {
    private static final int LATER_WEIGHTS_LOCATION = 5;

    /** A sprite's first vertex has the same attributes, this much further on. */
    private static final int FIRST_VERTEX_LOCATION = 6;

    /** What a missing part is read as, so that vertices with and without it can share a program. */
    private static final VertexFormat IGNORED = VertexFormat.USCALED8;

    private final Map<VertexType, VertexLayout> layouts = new WeakHashMap<>();

    VertexLayout of(VertexType type) {
        return layouts.computeIfAbsent(type, absent -> withFirstVertex(describe(absent)));
    }

    private static VertexLayout withFirstVertex(VertexLayout single) {
        VertexLayout both = single;
        for (VertexLayout.Attribute part : single.attributes()) {
            both = both.with(FIRST_VERTEX_LOCATION + part.location(), 0, part.offsetBytes(), part.format());
        }
        return both.withFirstVertex(IntStream.range(FIRST_VERTEX_LOCATION, 2 * FIRST_VERTEX_LOCATION)
                .toArray());
    }

    private static VertexLayout describe(VertexType type) {
        VertexLayout layout = VertexLayout.EMPTY;
        for (Part part : Part.values()) {
            layout = layout.with(part.index, 0, type.offset(part), type.has(part) ? format(type, part) : IGNORED);
        }
        int laterWeights = type.components(Part.WEIGHTS) - 4;
        int bytes = type.componentBytes(Part.WEIGHTS);
        return laterWeights > 0
                ? layout.with(LATER_WEIGHTS_LOCATION, 0, 4 * bytes, format("USCALED", bytes, laterWeights))
                : layout.with(LATER_WEIGHTS_LOCATION, 0, 0, IGNORED);
    }

    private static VertexFormat format(VertexType type, Part part) {
        int bytes = type.componentBytes(part);
        return switch (part) {
            case WEIGHTS, UV -> format("USCALED", bytes, Math.min(4, type.components(part)));
            case COLOR -> format("USCALED", 1, bytes);
            case NORMAL, POSITION -> format("SSCALED", bytes, type.components(part));
        };
    }

    private static VertexFormat format(String integers, int componentBytes, int components) {
        String component = componentBytes == Float.BYTES ? "FLOAT32" : integers + componentBytes * Byte.SIZE;
        return VertexFormat.valueOf(components == 1 ? component : component + "_" + components);
    }
}
