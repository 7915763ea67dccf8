package dev.drawbridge.engine;

import dev.drawbridge.Cull;
import dev.drawbridge.Primitive;
import dev.drawbridge.plan.Paths;
import dev.drawbridge.plan.Region;
import dev.drawbridge.spi.Draw;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.device.Topology;
import java.util.Arrays;

/**
 * Takes an own-pixel draw apart into <em>groups</em>, in none of which a pixel is covered twice.
 *
 * <p>A <em>unit</em> is a primitive, or two triangles that are known not to overlap; of rectangles that the shader forms, an instance. Units are grouped a <em>window</em> at a time. In order,
 * a group ends at the first unit that overlaps it. Sorted, each unit goes in the first group after all the earlier units that it overlaps,
 * so there are only as many groups as the longest chain of overlaps has units.
 */
final class OverlapGroups {
    static final int NONE = -1;

    /** The planner tells no more rectangles apart. */
    private static final int WINDOW = Region.MAX_RECTS;

    /** A sorted group takes a draw for each run of its units. So many more draws are taken to be worth one barrier less. */
    private static final int DRAWS_PER_BARRIER = 16;

    private final boolean regroups;
    private final boolean sorts;

    // By the place in the window.
    private final long[] rects = new long[WINDOW];
    private final int[] inOrder = new int[WINDOW];
    private final int[] sorted = new int[WINDOW];
    private final int[] nextInGroup = new int[WINDOW];

    private final int[] firstOfGroup = new int[WINDOW];
    private int unitVertices;
    private int units;
    private int rounds;
    private int size;
    private boolean regrouped;

    OverlapGroups(Paths paths) {
        regroups = paths.regroups;
        // The validation layer would need a barrier between the runs of one group.
        sorts = regroups && !paths.coarseReads;
    }

    /** Takes a draw, and how many vertices or indices its list has on the device. */
    void begin(Draw draw, Topology topology, int listLength) {
        boolean promised = !draw.primitiveBounds.isEmpty();
        boolean byInstance = draw.state().pairsVertices;
        regrouped = regroups && !promised && !byInstance && facesOneWayInPairs(draw);
        // With no promise even a quad's two halves may overlap.
        boolean quads = promised && (isQuads(draw.primitive) || draw.primitive == Primitive.RECTANGLES);
        int vertices = topology == Topology.POINTS ? 1 : topology == Topology.LINES ? 2 : 3;
        unitVertices = quads || regrouped ? 2 * vertices : vertices;
        units = byInstance ? draw.instanceCount : (listLength + unitVertices - 1) / unitVertices;
        rounds = byInstance ? 1 : draw.instanceCount;
    }

    /** Two triangles that share an edge overlap only if one is turned over, and then one of them is culled. */
    private static boolean facesOneWayInPairs(Draw draw) {
        boolean joined = draw.primitive == Primitive.TRIANGLE_STRIP || draw.primitive == Primitive.TRIANGLE_FAN;
        return draw.state().key.cull() != Cull.NONE
                && (isQuads(draw.primitive) || (joined && !(draw.indexed && draw.primitiveRestart)));
    }

    private static boolean isQuads(Primitive primitive) {
        return primitive == Primitive.QUADS || primitive == Primitive.QUAD_STRIP;
    }

    int units() {
        return units;
    }

    /** Returns how often all units are drawn: once for each instance, unless they are the instances. */
    int rounds() {
        return rounds;
    }

    /** The last unit may have fewer. */
    int unitVertices() {
        return unitVertices;
    }

    /** Says whether the draw has been paired or sorted so far. */
    boolean isRegrouped() {
        return regrouped;
    }

    /** Says whether the draw in order, with its instances, falls into at least this many groups. */
    boolean atLeast(int count, Draw draw) {
        long groups = 0;
        for (int start = 0; start < units && groups < count; start += size) {
            groups += (long) groupInOrder(draw, start, count) * rounds;
        }
        return groups >= count;
    }

    /** Groups the window that starts at a unit, and returns the number of groups. The methods below count from that unit. */
    int group(Draw draw, int start) {
        int groups = groupInOrder(draw, start, WINDOW);
        int[] chosen = inOrder;
        if (sorts && groups > 2 && !draw.primitiveBounds.isEmpty()) {
            int fewer = sort();
            if (fewer < groups && sortedRuns() - groups <= DRAWS_PER_BARRIER * (groups - fewer)) {
                groups = fewer;
                chosen = sorted;
                regrouped = true;
            }
        }
        Arrays.fill(firstOfGroup, 0, groups, NONE);
        for (int unit = size - 1; unit >= 0; unit--) {
            nextInGroup[unit] = firstOfGroup[chosen[unit]];
            firstOfGroup[chosen[unit]] = unit;
        }
        return groups;
    }

    private int groupInOrder(Draw draw, int start, int maxGroups) {
        int groups = 1;
        int groupStart = 0;
        long hull = Rects.EMPTY;
        for (size = 0; size < Math.min(WINDOW, units - start) && groups < maxGroups; size++) {
            int unit = start + size;
            long rect = unit < draw.primitiveBounds.size() ? draw.primitiveBounds.getLong(unit) : draw.bounds;
            if (Rects.overlap(hull, rect) && overlapsAnySince(groupStart, rect)) {
                groups++;
                groupStart = size;
                hull = Rects.EMPTY;
            }
            hull = Rects.hull(hull, rect);
            rects[size] = rect;
            inOrder[size] = groups - 1;
        }
        return groups;
    }

    private boolean overlapsAnySince(int first, long rect) {
        for (int unit = size - 1; unit >= first; unit--) {
            if (Rects.overlap(rects[unit], rect)) {
                return true;
            }
        }
        return false;
    }

    private int sort() {
        int groups = 0;
        for (int unit = 0; unit < size; unit++) {
            int group = 0;
            for (int earlier = unit - 1; earlier >= 0 && group < groups; earlier--) {
                if (sorted[earlier] >= group && Rects.overlap(rects[earlier], rects[unit])) {
                    group = sorted[earlier] + 1;
                }
            }
            sorted[unit] = group;
            groups = Math.max(groups, group + 1);
        }
        return groups;
    }

    private int sortedRuns() {
        int runs = 1;
        for (int unit = 1; unit < size; unit++) {
            runs += sorted[unit] == sorted[unit - 1] ? 0 : 1;
        }
        return runs;
    }

    int windowSize() {
        return size;
    }

    int firstOf(int group) {
        return firstOfGroup[group];
    }

    /** Returns the next unit of the same group, or {@link #NONE}. */
    int next(int unit) {
        return nextInGroup[unit];
    }

    /** Returns the last of the units from this one on that are all in its group. */
    int endOfRun(int unit) {
        int last = unit;
        while (nextInGroup[last] == last + 1) {
            last++;
        }
        return last;
    }

    /** Makes a region of the units of one group from the first to the last, both included. */
    void cover(int first, int last, Region covered) {
        covered.clear();
        for (int unit = first; unit != NONE && unit <= last; unit = nextInGroup[unit]) {
            covered.add(rects[unit]);
        }
    }
}
