package dev.drawbridge.engine;

import dev.drawbridge.Primitive;
import dev.drawbridge.plan.Region;
import dev.drawbridge.spi.Draw;
import dev.drawbridge.spi.device.Topology;

/** Takes an own-pixel draw apart into runs of primitives that do not overlap each other. */
final class OverlapGroups {
    private OverlapGroups() {}

    /** Returns how many vertices or indices of the device's list make one unit that may be kept apart. */
    static int verticesPerPrimitive(Draw draw, Topology topology) {
        int vertices = topology == Topology.POINTS ? 1 : topology == Topology.LINES ? 2 : 3;
        boolean quads = draw.primitive == Primitive.QUADS
                || draw.primitive == Primitive.QUAD_STRIP
                || draw.primitive == Primitive.RECTANGLES;
        // With no promise even a quad's two halves may overlap.
        return quads && !draw.primitiveBounds.isEmpty() ? 2 * vertices : vertices;
    }

    /** Covers primitives from one on for as long as they do not overlap, and returns the first that was left out. */
    static int cover(Draw draw, int start, int primitives, Region covered) {
        covered.clear();
        int end = start;
        for (; end < primitives && covered.size() < Region.MAX_RECTS; end++) {
            long rect = end < draw.primitiveBounds.size() ? draw.primitiveBounds.getLong(end) : draw.bounds;
            if (covered.meets(rect)) {
                break;
            }
            covered.add(rect);
        }
        return end;
    }

    /** Says whether the draw, with its instances, falls into at least this many groups. */
    static boolean atLeast(int count, Draw draw, int primitives, Region scratch) {
        long groups = 0;
        for (int start = 0; start < primitives && groups < count; groups += draw.instanceCount) {
            start = cover(draw, start, primitives, scratch);
        }
        return groups >= count;
    }
}
