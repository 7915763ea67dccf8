package dev.drawbridge.oracle;

import dev.drawbridge.Primitive;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Groups vertices into primitives and finds the pixels that they cover.
 *
 * <p>No case depends on a GPU's tie rules. Points lie on pixel centres. Lines run along the middle of a row and end
 * outside the targets. Triangles have whole coordinates, less than 16 apart, moved right by 1/32: an edge function at a
 * pixel centre is then a multiple of 1/2 plus a non-zero part below 1/2, or for a level edge a non-zero multiple.
 */
final class Rasterizer {
    static final long RESTART = Long.MIN_VALUE;

    interface Pixels {
        void at(int x, int y);
    }

    /** For a point or a line the position names a pixel; otherwise its top left corner. */
    record Vertex(int x, int y, int hash) {}

    private Rasterizer() {}

    /** Returns each primitive's vertex numbers, going round it from the one that gives flat attributes. */
    static List<long[]> assemble(Primitive primitive, boolean lastProvokes, long[] vertices) {
        List<long[]> primitives = new ArrayList<>();
        int start = 0;
        for (int end = 0; end <= vertices.length; end++) {
            if (end == vertices.length || vertices[end] == RESTART) {
                long[] run = Arrays.copyOfRange(vertices, start, end);
                for (int i = 0; i < count(primitive, run.length); i++) {
                    int[] corners = corners(primitive, i, run.length);
                    primitives.add(Arrays.stream(
                                    lastProvokes && primitive != Primitive.RECTANGLES
                                            ? fromLast(primitive, corners)
                                            : corners)
                            .mapToLong(corner -> run[corner])
                            .toArray());
                }
                start = end + 1;
            }
        }
        return primitives;
    }

    /** Goes round the same way from the vertex that completes the primitive. */
    private static int[] fromLast(Primitive primitive, int[] corners) {
        int latest = Arrays.stream(corners).max().orElseThrow();
        int start = primitive == Primitive.LINE_LOOP
                ? 1
                : Arrays.stream(corners).boxed().toList().indexOf(latest);
        return IntStream.range(0, corners.length)
                .map(i -> corners[(start + i) % corners.length])
                .toArray();
    }

    /** Returns how many vertices of one run its whole primitives take. */
    static int usedVertices(Primitive primitive, int vertices) {
        int last = count(primitive, vertices) - 1;
        return last < 0
                ? 0
                : Arrays.stream(corners(primitive, last, vertices)).max().orElseThrow() + 1;
    }

    private static int count(Primitive primitive, int vertices) {
        return switch (primitive) {
            case POINTS -> vertices;
            case LINES, RECTANGLES -> vertices / 2;
            case LINE_STRIP -> vertices - 1;
            case LINE_LOOP -> vertices < 2 ? 0 : vertices;
            case TRIANGLES -> vertices / 3;
            case TRIANGLE_STRIP, TRIANGLE_FAN -> vertices - 2;
            case QUADS -> vertices / 4;
            case QUAD_STRIP -> vertices / 2 - 1;
        };
    }

    private static int[] corners(Primitive primitive, int i, int vertices) {
        return switch (primitive) {
            case POINTS -> new int[] {i};
            case LINES, RECTANGLES -> new int[] {2 * i, 2 * i + 1};
            case LINE_STRIP, LINE_LOOP -> new int[] {i, (i + 1) % vertices};
            case TRIANGLES -> new int[] {3 * i, 3 * i + 1, 3 * i + 2};
            case TRIANGLE_STRIP -> new int[] {i, i + 1 + i % 2, i + 2 - i % 2};
            case TRIANGLE_FAN -> new int[] {i + 1, i + 2, 0};
            case QUADS -> new int[] {4 * i, 4 * i + 1, 4 * i + 2, 4 * i + 3};
            case QUAD_STRIP -> new int[] {2 * i, 2 * i + 1, 2 * i + 3, 2 * i + 2};
        };
    }

    /** Returns the quad that two opposite corners span, from the second, which gives flat attributes. */
    static List<Vertex> rectangle(List<Vertex> opposite) {
        Vertex first = opposite.get(0);
        Vertex second = opposite.get(1);
        return List.of(second, new Vertex(first.x, second.y, 0), first, new Vertex(second.x, first.y, 0));
    }

    static Box bounds(List<Vertex> corners) {
        Box box = corners.stream().map(corner -> Box.pixel(corner.x, corner.y)).reduce(Box.NOTHING, Box::union);
        return corners.size() <= 2 ? box : new Box(box.left(), box.top(), box.right() - 1, box.bottom() - 1);
    }

    static void cover(List<Vertex> corners, boolean cullsBack, Pixels pixels) {
        if (corners.size() <= 2) {
            forEach(bounds(corners), pixels);
        }
        for (int i = 2; i < corners.size(); i++) {
            coverTriangle(corners.get(0), corners.get(i - 1), corners.get(i), cullsBack, pixels);
        }
    }

    private static void coverTriangle(Vertex a, Vertex b, Vertex c, boolean cullsBack, Pixels pixels) {
        // With y down, a positive area goes round clockwise, which is the back.
        int turn = Integer.signum((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));
        if (turn == 0 || (cullsBack && turn > 0)) {
            return;
        }
        forEach(bounds(List.of(a, b, c)), (x, y) -> {
            if (side(a, b, x, y) == turn && side(b, c, x, y) == turn && side(c, a, x, y) == turn) {
                pixels.at(x, y);
            }
        });
    }

    /** Works in 32nds of a pixel. */
    private static int side(Vertex from, Vertex to, int x, int y) {
        return Integer.signum((to.x - from.x) * (32 * (y - from.y) + 16) - (to.y - from.y) * (32 * (x - from.x) + 15));
    }

    static void forEach(Box box, Pixels pixels) {
        for (int y = box.top(); y < box.bottom(); y++) {
            for (int x = box.left(); x < box.right(); x++) {
                pixels.at(x, y);
            }
        }
    }
}
