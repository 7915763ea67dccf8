package dev.drawbridge;

/** The size of an unsigned little-endian index. */
public enum IndexType {
    UINT8(1),
    UINT16(2),
    UINT32(4);

    private final int sizeBytes;

    IndexType(int sizeBytes) {
        this.sizeBytes = sizeBytes;
    }

    public int sizeBytes() {
        return sizeBytes;
    }
}
