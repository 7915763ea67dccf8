package dev.drawbridge.engine;

import dev.drawbridge.Primitive;
import dev.drawbridge.spi.Draw;
import dev.drawbridge.spi.Primitives;
import dev.drawbridge.spi.device.Topology;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/** Rewrites any primitives as a list of points, lines or triangles, keeping each one's winding and first vertex. */
final class ListIndices {
    /** No primitive adds more to the list for each of its vertices. */
    private static final int MOST_PER_VERTEX = 3;

    private final IntArrayList list = new IntArrayList();
    private int[] values = list.elements();
    private int size;

    static Topology topologyOf(Primitive primitive) {
        return switch (primitive) {
            case POINTS -> Topology.POINTS;
            case LINES, LINE_STRIP, LINE_LOOP -> Topology.LINES;
            default -> Topology.TRIANGLES;
        };
    }

    /** Returns the draw's indices, or its vertex numbers, in a list that the next call uses again. Rectangles stay pairs. */
    IntArrayList of(Draw draw) {
        list.size(MOST_PER_VERTEX * draw.count);
        values = list.elements();
        size = 0;
        int runStart = 0;
        if (draw.indexed && draw.primitiveRestart) {
            for (int at = 0; at < draw.count; at++) {
                if (draw.indexValues[at] == Draw.RESTART) {
                    addRun(draw, runStart, at - runStart);
                    runStart = at + 1;
                }
            }
        }
        addRun(draw, runStart, draw.count - runStart);
        list.size(size);
        return list;
    }

    private void addRun(Draw draw, int start, int vertices) {
        int primitives = Primitives.count(draw.primitive, vertices);
        for (int i = 0; i < primitives; i++) {
            switch (draw.primitive) {
                case POINTS -> add(draw, start + i);
                case LINES, RECTANGLES -> line(draw, start + 2 * i, start + 2 * i + 1);
                case LINE_STRIP, LINE_LOOP -> line(draw, start + i, start + (i + 1) % vertices);
                case TRIANGLES -> triangle(draw, start + 3 * i, start + 3 * i + 1, start + 3 * i + 2);
                case TRIANGLE_STRIP -> triangle(draw, start + i, start + i + 1 + i % 2, start + i + 2 - i % 2);
                case TRIANGLE_FAN -> triangle(draw, start + i + 1, start + i + 2, start);
                case QUADS -> quad(draw, start + 4 * i, start + 4 * i + 2, start + 4 * i + 3);
                case QUAD_STRIP -> quad(draw, start + 2 * i, start + 2 * i + 3, start + 2 * i + 2);
            }
        }
    }

    private void quad(Draw draw, int first, int third, int fourth) {
        triangle(draw, first, first + 1, third);
        triangle(draw, first, third, fourth);
    }

    private void triangle(Draw draw, int first, int second, int third) {
        line(draw, first, second);
        add(draw, third);
    }

    private void line(Draw draw, int first, int second) {
        add(draw, first);
        add(draw, second);
    }

    private void add(Draw draw, int position) {
        values[size++] = draw.indexed ? draw.indexValues[position] : draw.first + position;
    }
}
