package dev.drawbridge;

/** Which side of triangles is dropped. */
public enum Cull {
    NONE,
    FRONT,
    BACK
}
