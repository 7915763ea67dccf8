package dev.drawbridge.pixels;

import dev.drawbridge.Primitive;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One point, line or triangle, as {@link Primitive} describes them, and the pixels that it certainly covers or misses. */
record Shape(List<Vertex> corners, double flat) {
    record Vertex(double x, double y, double id) {}

    enum Cover {
        INSIDE,
        OUTSIDE,
        UNSURE
    }

    /** Assembles a run of vertices with no restart in it. */
    static List<Shape> assemble(Primitive primitive, List<Vertex> run) {
        List<Shape> shapes = new ArrayList<>();
        int count = run.size();
        for (int i = 0; i < count; i++) {
            int left = count - i;
            shapes.addAll(
                    switch (primitive) {
                        case POINTS -> when(true, run, i);
                        case LINES -> when(i % 2 == 0 && left >= 2, run, i, i + 1);
                        case LINE_STRIP -> when(left >= 2, run, i, i + 1);
                        case LINE_LOOP -> when(count >= 2, run, i, (i + 1) % count);
                        case TRIANGLES -> when(i % 3 == 0 && left >= 3, run, i, i + 1, i + 2);
                        case TRIANGLE_STRIP ->
                            i % 2 == 0 ? when(left >= 3, run, i, i + 1, i + 2) : when(left >= 3, run, i, i + 2, i + 1);
                        case TRIANGLE_FAN -> when(i >= 1 && left >= 2, run, i, i + 1, 0);
                        case QUADS -> when(i % 4 == 0 && left >= 4, run, i, i + 1, i + 2, i + 3);
                        case QUAD_STRIP -> when(i % 2 == 0 && left >= 4, run, i, i + 1, i + 3, i + 2);
                        case RECTANGLES ->
                            i % 2 == 0 && left >= 2 ? rectangle(run.get(i), run.get(i + 1)) : List.<Shape>of();
                    });
        }
        return shapes;
    }

    private static List<Shape> when(boolean starts, List<Vertex> run, int... corners) {
        return starts ? split(Arrays.stream(corners).mapToObj(run::get).toList(), run.get(corners[0]).id) : List.of();
    }

    private static List<Shape> rectangle(Vertex first, Vertex second) {
        return split(
                List.of(first, new Vertex(second.x, first.y, 0), second, new Vertex(first.x, second.y, 0)), second.id);
    }

    private static List<Shape> split(List<Vertex> corners, double flat) {
        return corners.size() < 4
                ? List.of(new Shape(corners, flat))
                : List.of(
                        new Shape(corners.subList(0, 3), flat),
                        new Shape(List.of(corners.get(0), corners.get(2), corners.get(3)), flat));
    }

    /** Points and lines count as clockwise, which the tests make the front. */
    boolean isClockwise() {
        return corners.size() < 3 || side(corners.get(0), corners.get(1), corners.get(2).x, corners.get(2).y) > 0;
    }

    Cover cover(int column, int row) {
        double x = column + 0.5;
        double y = row + 0.5;
        Vertex first = corners.get(0);
        if (corners.size() == 1) {
            return Math.abs(first.x - x) < 0.5 && Math.abs(first.y - y) < 0.5 ? Cover.INSIDE : Cover.OUTSIDE;
        }
        Vertex second = corners.get(1);
        if (corners.size() == 2) {
            // What holds for rectangular, parallelogram and Bresenham lines alike.
            double distance = distance(first, second, x, y);
            boolean nearAnEnd =
                    Math.min(Math.hypot(first.x - x, first.y - y), Math.hypot(second.x - x, second.y - y)) < 1.5;
            return nearAnEnd
                    ? Cover.UNSURE
                    : distance < 0.25 ? Cover.INSIDE : distance > 0.75 ? Cover.OUTSIDE : Cover.UNSURE;
        }
        int positive = 0;
        for (int edge = 0; edge < 3; edge++) {
            Vertex from = corners.get(edge);
            Vertex to = corners.get((edge + 1) % 3);
            if (distance(from, to, x, y) < 0.02) {
                return Cover.UNSURE;
            }
            positive += (int) Math.signum(side(from, to, x, y));
        }
        return Math.abs(positive) == 3 ? Cover.INSIDE : Cover.OUTSIDE;
    }

    /** Is positive to the right of the way, with y pointing down. */
    private static double side(Vertex from, Vertex to, double x, double y) {
        return (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x);
    }

    private static double distance(Vertex from, Vertex to, double x, double y) {
        double dx = to.x - from.x;
        double dy = to.y - from.y;
        double along =
                Math.max(0, Math.min(1, ((x - from.x) * dx + (y - from.y) * dy) / Math.max(1e-9, dx * dx + dy * dy)));
        return Math.hypot(from.x + along * dx - x, from.y + along * dy - y);
    }
}
