package dev.drawbridge;

/** What is drawn of a triangle that is not culled. A quad or rectangle is two triangles. */
public enum PolygonMode {
    FILL,
    /** Its three edges. */
    LINE,
    /** Its three vertices. */
    POINT
}
