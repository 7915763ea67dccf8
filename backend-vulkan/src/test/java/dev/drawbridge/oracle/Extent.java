package dev.drawbridge.oracle;

import dev.drawbridge.Surface;

/** A range of guest addresses. */
record Extent(long address, int sizeBytes) {

    static Extent of(Surface surface) {
        return new Extent(surface.address(), (int) surface.sizeBytes());
    }

    @Override
    public String toString() {
        return "0x%x+%d".formatted(address, sizeBytes);
    }
}
