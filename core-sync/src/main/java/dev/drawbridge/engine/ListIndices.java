package dev.drawbridge.engine;

import dev.drawbridge.Primitive;
import dev.drawbridge.spi.Draw;
import dev.drawbridge.spi.Primitives;
import dev.drawbridge.spi.device.Topology;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/** Rewrites any primitives as a list of points, lines or triangles, keeping each one's winding and putting its provoking vertex first. */
final class ListIndices {
    /** No primitive adds more to the list for each of its vertices. */
    private static final int MOST_PER_VERTEX = 3;

    private final IntArrayList list = new IntArrayList();

    static Topology topologyOf(Primitive primitive) {
        return switch (primitive) {
            case POINTS -> Topology.POINTS;
            case LINES, LINE_STRIP, LINE_LOOP -> Topology.LINES;
            default -> Topology.TRIANGLES;
        };
    }

    /** Returns the length of the list for a run of vertices. */
    static int length(Primitive primitive, int vertices) {
        int each =
                switch (primitive) {
                    case POINTS -> 1;
                    case LINES, LINE_STRIP, LINE_LOOP, RECTANGLES -> 2;
                    case TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN -> 3;
                    case QUADS, QUAD_STRIP -> 6;
                };
        return each * Primitives.count(primitive, vertices);
    }

    /** Returns the list for vertices from 0 on, as {@link #of} does. */
    IntArrayList positions(Primitive primitive, boolean lastProvokes, int vertices) {
        list.size(length(primitive, vertices));
        addRun(list.elements(), 0, primitive, lastProvokes, 0, vertices);
        return list;
    }

    /** Returns the draw's indices, or its vertex numbers, in a list that the next call uses again. Rectangles stay pairs. */
    IntArrayList of(Draw draw) {
        list.size(MOST_PER_VERTEX * draw.count);
        int[] values = list.elements();
        int size = 0;
        int runStart = 0;
        boolean lastProvokes = draw.state().key.lastProvokes();
        if (draw.indexed && draw.primitiveRestart) {
            for (int at = 0; at < draw.count; at++) {
                if (draw.indexValues[at] == Draw.RESTART) {
                    size = addRun(values, size, draw.primitive, lastProvokes, runStart, at - runStart);
                    runStart = at + 1;
                }
            }
        }
        size = addRun(values, size, draw.primitive, lastProvokes, runStart, draw.count - runStart);
        for (int i = 0; i < size; i++) {
            values[i] = draw.indexed ? draw.indexValues[values[i]] : draw.first + values[i];
        }
        list.size(size);
        return list;
    }

    /** Adds positions in the draw. Like the methods below, it returns the new size. */
    private static int addRun(
            int[] values, int oldSize, Primitive primitive, boolean lastProvokes, int start, int vertices) {
        int size = oldSize;
        int primitives = Primitives.count(primitive, vertices);
        for (int i = 0; i < primitives; i++) {
            size = lastProvokes
                    ? fromLast(values, size, primitive, start, i, vertices)
                    : fromFirst(values, size, primitive, start, i, vertices);
        }
        return size;
    }

    private static int fromFirst(int[] values, int size, Primitive primitive, int start, int i, int vertices) {
        return switch (primitive) {
            case POINTS -> point(values, size, start + i);
            case LINES, RECTANGLES -> line(values, size, start + 2 * i, start + 2 * i + 1);
            case LINE_STRIP, LINE_LOOP -> line(values, size, start + i, start + (i + 1) % vertices);
            case TRIANGLES -> triangle(values, size, start + 3 * i, start + 3 * i + 1, start + 3 * i + 2);
            case TRIANGLE_STRIP -> triangle(values, size, start + i, start + i + 1 + i % 2, start + i + 2 - i % 2);
            case TRIANGLE_FAN -> triangle(values, size, start + i + 1, start + i + 2, start);
            case QUADS -> quad(values, size, start + 4 * i, 0, 1, 2, 3);
            case QUAD_STRIP -> quad(values, size, start + 2 * i, 0, 1, 3, 2);
        };
    }

    private static int fromLast(int[] values, int size, Primitive primitive, int start, int i, int vertices) {
        return switch (primitive) {
            case POINTS, RECTANGLES -> fromFirst(values, size, primitive, start, i, vertices);
            case LINES -> line(values, size, start + 2 * i + 1, start + 2 * i);
            case LINE_STRIP, LINE_LOOP -> line(values, size, start + (i + 1) % vertices, start + i);
            case TRIANGLES -> triangle(values, size, start + 3 * i + 2, start + 3 * i, start + 3 * i + 1);
            case TRIANGLE_STRIP -> triangle(values, size, start + i + 2, start + i + i % 2, start + i + 1 - i % 2);
            case TRIANGLE_FAN -> triangle(values, size, start + i + 2, start, start + i + 1);
            case QUADS -> quad(values, size, start + 4 * i, 3, 0, 1, 2);
            case QUAD_STRIP -> quad(values, size, start + 2 * i, 3, 2, 0, 1);
        };
    }

    private static int quad(int[] values, int size, int base, int first, int second, int third, int fourth) {
        int half = triangle(values, size, base + first, base + second, base + third);
        return triangle(values, half, base + first, base + third, base + fourth);
    }

    private static int triangle(int[] values, int size, int first, int second, int third) {
        return point(values, line(values, size, first, second), third);
    }

    private static int line(int[] values, int size, int first, int second) {
        return point(values, point(values, size, first), second);
    }

    private static int point(int[] values, int size, int position) {
        values[size] = position;
        return size + 1;
    }
}
