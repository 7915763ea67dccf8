package dev.drawbridge.spi;

import dev.drawbridge.PolygonMode;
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

    /** Says whether a primitive comes out as points, as lines, or filled. */
    public static PolygonMode drawnAs(Primitive primitive, PolygonMode mode) {
        return switch (primitive) {
            case POINTS -> PolygonMode.POINT;
            case LINES, LINE_STRIP, LINE_LOOP -> PolygonMode.LINE;
            default -> mode;
        };
    }

    public static boolean isPolygon(Primitive primitive) {
        return drawnAs(primitive, PolygonMode.FILL) == PolygonMode.FILL;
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
