package dev.drawbridge;

/**
 * How vertices form primitives. Flat attributes come from a primitive's first vertex; in a fan, from the one after the hub. With
 * {@link Recorder#lastProvokingVertex} they come from the vertex that completes it.
 */
public enum Primitive {
    /** The vertex shader must set {@code gl_PointSize}: in guest pixels, or in host pixels if it calls {@code dbRenderScale()} or is raw SPIR-V. */
    POINTS,
    LINES,
    LINE_STRIP,
    LINE_LOOP,
    TRIANGLES,
    TRIANGLE_STRIP,
    TRIANGLE_FAN,
    /** Corners go round the quad, which is split at the one that gives flat attributes. */
    QUADS,
    /** Each pair of vertices adds a quad; the first has the corners 0, 1, 3 and 2. */
    QUAD_STRIP,
    /**
     * Each pair of vertices is opposite corners. The vertex shader {@linkplain VertexLayout#withFirstVertex forms the four}, or else
     * they are {@linkplain VertexLayout#withCorners formed before it}. One from top left to bottom right is clockwise.
     */
    RECTANGLES
}
