package dev.drawbridge.planner;

import dev.drawbridge.Rect;

/**
 * A read or write of a rectangle of an image, or of a range of memory, which is taken as one row.
 *
 * @param planes a bit for each aspect or level
 */
record Touch(Fakes.Resource resource, Object place, Way way, long left, long right, int top, int bottom, int planes) {
    static final int ALL_PLANES = -1;

    enum Way {
        READ,
        WRITE,
        /** A use as an attachment, which the GPU orders after the earlier ones of its pass. */
        ATTACHMENT,
        /** A shader's read of an attachment at its own pixel. */
        OWN_PIXEL,
        /** A shader's read and write of the ledger at its own pixel, which only a barrier orders after another draw's. */
        LEDGER;

        boolean writes() {
            return this == WRITE || this == ATTACHMENT || this == LEDGER;
        }
    }

    static Touch of(Fakes.Buffer buffer, Way way, long offset, long bytes) {
        long start = buffer.start + offset;
        return new Touch(buffer, buffer.memory, way, start, start + bytes, 0, 1, ALL_PLANES);
    }

    static Touch of(Fakes.Image image, Way way, Rect rect, int planes) {
        return new Touch(
                image, image, way, rect.x(), rect.x() + rect.width(), rect.y(), rect.y() + rect.height(), planes);
    }

    static Touch whole(Fakes.Image image, Way way, int planes) {
        return of(image, way, new Rect(0, 0, image.shape.width(), image.shape.height()), planes);
    }

    boolean isInBounds() {
        if (resource instanceof Fakes.Buffer buffer) {
            return left >= buffer.start && right <= buffer.start + buffer.sizeBytes;
        }
        Fakes.Image image = (Fakes.Image) resource;
        return left >= 0 && top >= 0 && right <= image.shape.width() && bottom <= image.shape.height();
    }

    /** Both are of one place. */
    boolean overlaps(Touch other) {
        return Math.max(left, other.left) < Math.min(right, other.right)
                && Math.max(top, other.top) < Math.min(bottom, other.bottom)
                && (planes & other.planes) != 0;
    }

    @Override
    public String toString() {
        String rows = place instanceof Memory ? "" : " by [%d, %d)".formatted(top, bottom);
        return "%s of %s [%d, %d)%s".formatted(way, resource, left, right, rows);
    }
}
