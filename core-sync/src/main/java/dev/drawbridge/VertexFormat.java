package dev.drawbridge;

/**
 * How an attribute lies in guest memory. {@code UINT} and {@code SINT} reach the shader as integers, the rest as floats:
 * {@code NORM} scaled to 0..1 or -1..1, {@code SCALED} with the integer's value. A suffix from 2 to 4 is the number
 * of components.
 */
public enum VertexFormat {
    FLOAT32(4, 1),
    FLOAT32_2(4, 2),
    FLOAT32_3(4, 3),
    FLOAT32_4(4, 4),
    FLOAT16(2, 1),
    FLOAT16_2(2, 2),
    FLOAT16_3(2, 3),
    FLOAT16_4(2, 4),
    UINT32(4, 1),
    UINT32_2(4, 2),
    UINT32_3(4, 3),
    UINT32_4(4, 4),
    SINT32(4, 1),
    SINT32_2(4, 2),
    SINT32_3(4, 3),
    SINT32_4(4, 4),
    UNORM16(2, 1),
    UNORM16_2(2, 2),
    UNORM16_3(2, 3),
    UNORM16_4(2, 4),
    SNORM16(2, 1),
    SNORM16_2(2, 2),
    SNORM16_3(2, 3),
    SNORM16_4(2, 4),
    USCALED16(2, 1),
    USCALED16_2(2, 2),
    USCALED16_3(2, 3),
    USCALED16_4(2, 4),
    SSCALED16(2, 1),
    SSCALED16_2(2, 2),
    SSCALED16_3(2, 3),
    SSCALED16_4(2, 4),
    UINT16(2, 1),
    UINT16_2(2, 2),
    UINT16_3(2, 3),
    UINT16_4(2, 4),
    SINT16(2, 1),
    SINT16_2(2, 2),
    SINT16_3(2, 3),
    SINT16_4(2, 4),
    UNORM8(1, 1),
    UNORM8_2(1, 2),
    UNORM8_3(1, 3),
    UNORM8_4(1, 4),
    SNORM8(1, 1),
    SNORM8_2(1, 2),
    SNORM8_3(1, 3),
    SNORM8_4(1, 4),
    USCALED8(1, 1),
    USCALED8_2(1, 2),
    USCALED8_3(1, 3),
    USCALED8_4(1, 4),
    SSCALED8(1, 1),
    SSCALED8_2(1, 2),
    SSCALED8_3(1, 3),
    SSCALED8_4(1, 4),
    UINT8(1, 1),
    UINT8_2(1, 2),
    UINT8_3(1, 3),
    UINT8_4(1, 4),
    SINT8(1, 1),
    SINT8_2(1, 2),
    SINT8_3(1, 3),
    SINT8_4(1, 4),
    /** Bytes blue, green, red, alpha; the shader sees red first. */
    UNORM8_BGRA(1, 4),
    /** One word: x in bits 0 to 9, then y, z and two bits of w. */
    UNORM_10_10_10_2(4, 1),
    SNORM_10_10_10_2(4, 1);

    private final int alignmentBytes;
    private final int sizeBytes;

    VertexFormat(int unitBytes, int units) {
        this.alignmentBytes = unitBytes;
        this.sizeBytes = unitBytes * units;
    }

    public int sizeBytes() {
        return sizeBytes;
    }

    /** Returns the alignment at which the attribute is read where it lies. Any other works too, by repacking. */
    public int alignmentBytes() {
        return alignmentBytes;
    }
}
