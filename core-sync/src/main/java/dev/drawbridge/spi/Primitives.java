package dev.drawbridge.spi;

import dev.drawbridge.Primitive;

/** How many primitives a run of vertices makes. */
public final class Primitives {
    private Primitives() {}

    public static int count(Primitive primitive, int vertices) {
        return switch (primitive) {
            case POINTS -> vertices;
            case LINES, RECTANGLES -> vertices / 2;
            case LINE_STRIP -> Math.max(0, vertices - 1);
            case LINE_LOOP -> vertices < 2 ? 0 : vertices;
            case TRIANGLES -> vertices / 3;
            case TRIANGLE_STRIP, TRIANGLE_FAN -> Math.max(0, vertices - 2);
            case QUADS -> vertices / 4;
            case QUAD_STRIP -> Math.max(0, vertices / 2 - 1);
        };
    }

    /** Leaves out the vertices at the end that complete no primitive. */
    public static int usedVertices(Primitive primitive, int vertices) {
        int count = count(primitive, vertices);
        return switch (primitive) {
            case LINES, RECTANGLES -> count * 2;
            case TRIANGLES -> count * 3;
            case QUADS -> count * 4;
            case QUAD_STRIP -> count == 0 ? 0 : count * 2 + 2;
            default -> count == 0 ? 0 : vertices;
        };
    }
}
