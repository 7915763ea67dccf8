package dev.drawbridge.examples.psp.chip;

/**
 * What a vertex holds and where. Its parts come in the order of {@link Part}, each aligned to its components. A vertex
 * with morph targets is that many such vertices in a row.
 */
public final class VertexType {
    public enum Part {
        WEIGHTS,
        UV,
        COLOR,
        NORMAL,
        POSITION;

        @SuppressWarnings("EnumOrdinal")
        public final int index = ordinal();
    }

    private static final int FIRST_COLOR_CODE = 4;

    /** Positions are in pixels and coordinates in texels, with no transform, lighting or fog. */
    public final boolean isThrough;

    /** 0 for a draw with no indices. */
    public final int indexBytes;

    public final int morphTargets;
    public final int morphTargetBytes;
    public final int strideBytes;

    private final int[] componentBytes = new int[Part.values().length];
    private final int[] components = new int[componentBytes.length];
    private final int[] offsets = new int[componentBytes.length];
    private int endBytes;
    private int alignment = 1;

    public VertexType(int bits) {
        int color = bits >> 2 & 7;
        add(Part.WEIGHTS, bytesOf(bits >> 9), (bits >> 14 & 7) + 1);
        add(Part.UV, bytesOf(bits), 2);
        add(Part.COLOR, color < FIRST_COLOR_CODE ? 0 : PixelFormat.of(color).bytes, 1);
        add(Part.NORMAL, bytesOf(bits >> 5), 3);
        add(Part.POSITION, bytesOf(bits >> 7), 3);
        indexBytes = bytesOf(bits >> 11);
        morphTargets = (bits >> 18 & 7) + 1;
        isThrough = (bits >> 23 & 1) != 0;
        morphTargetBytes = aligned(endBytes, alignment);
        strideBytes = morphTargets * morphTargetBytes;
    }

    /** Two bits say none, 8-bit, 16-bit, or 32-bit. */
    private static int bytesOf(int code) {
        return 1 << (code & 3) >> 1;
    }

    private static int aligned(int offset, int alignment) {
        return offset + alignment - 1 & -alignment;
    }

    private void add(Part part, int bytes, int count) {
        if (bytes > 0) {
            componentBytes[part.index] = bytes;
            components[part.index] = count;
            offsets[part.index] = aligned(endBytes, bytes);
            endBytes = offset(part) + bytes * count;
            alignment = Math.max(alignment, bytes);
        }
    }

    public boolean has(Part part) {
        return components(part) > 0;
    }

    /** Components of 4 bytes are floats. A colour is one component. */
    public int componentBytes(Part part) {
        return componentBytes[part.index];
    }

    public int components(Part part) {
        return components[part.index];
    }

    public int offset(Part part) {
        return offsets[part.index];
    }
}
