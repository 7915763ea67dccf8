package dev.drawbridge.coherence;

import dev.drawbridge.plan.Image;

/** A second image for a surface, and the rectangles in which the two are equal. */
record Snapshot(Image image, RectCache valid) {}
