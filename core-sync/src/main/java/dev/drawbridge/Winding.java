package dev.drawbridge;

/** The order of a triangle's vertices as seen in the target, with row 0 at the top. */
public enum Winding {
    COUNTER_CLOCKWISE,
    CLOCKWISE
}
