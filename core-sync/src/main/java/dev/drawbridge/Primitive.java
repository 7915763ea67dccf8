package dev.drawbridge;

/** How vertices form primitives. Flat attributes come from a primitive's first vertex; in a fan, from the one after the hub. */
public enum Primitive {
    /** The vertex shader must set {@code gl_PointSize}. */
    POINTS,
    LINES,
    LINE_STRIP,
    LINE_LOOP,
    TRIANGLES,
    TRIANGLE_STRIP,
    TRIANGLE_FAN,
    /** Corners go round the quad, which is split from its first to its third. */
    QUADS,
    /** Each pair of vertices adds a quad; the first has the corners 0, 1, 3 and 2. */
    QUAD_STRIP,
    /**
     * Each pair of vertices is opposite corners, as {@link VertexLayout#withCorners} describes. Flat attributes come from
     * the second. One that is given from top left to bottom right is clockwise. The shader cannot read {@code gl_VertexIndex}.
     */
    RECTANGLES
}
