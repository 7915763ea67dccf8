package dev.drawbridge.spi.device;

/** The primitives that every device draws; the planner turns the others into these. */
public enum Topology {
    POINTS,
    LINES,
    LINE_STRIP,
    TRIANGLES,
    TRIANGLE_STRIP
}
