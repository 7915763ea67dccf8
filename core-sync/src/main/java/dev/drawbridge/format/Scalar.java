package dev.drawbridge.format;

import dev.drawbridge.BadCommandException;
import dev.drawbridge.Format;
import dev.drawbridge.VertexFormat;

/** The kind of number that a shader sees of an attribute, a texture or a target. */
public enum Scalar {
    FLOAT,
    UINT,
    SINT;

    public static Scalar of(Format format) {
        return FormatTable.row(format).scalar();
    }

    public static Scalar of(VertexFormat format) {
        return switch (format) {
            case UINT32,
                    UINT32_2,
                    UINT32_3,
                    UINT32_4,
                    UINT16,
                    UINT16_2,
                    UINT16_3,
                    UINT16_4,
                    UINT8,
                    UINT8_2,
                    UINT8_3,
                    UINT8_4 -> UINT;
            case SINT32,
                    SINT32_2,
                    SINT32_3,
                    SINT32_4,
                    SINT16,
                    SINT16_2,
                    SINT16_3,
                    SINT16_4,
                    SINT8,
                    SINT8_2,
                    SINT8_3,
                    SINT8_4 -> SINT;
            case FLOAT32,
                    FLOAT32_2,
                    FLOAT32_3,
                    FLOAT32_4,
                    FLOAT16,
                    FLOAT16_2,
                    FLOAT16_3,
                    FLOAT16_4,
                    UNORM16,
                    UNORM16_2,
                    UNORM16_3,
                    UNORM16_4,
                    SNORM16,
                    SNORM16_2,
                    SNORM16_3,
                    SNORM16_4,
                    USCALED16,
                    USCALED16_2,
                    USCALED16_3,
                    USCALED16_4,
                    SSCALED16,
                    SSCALED16_2,
                    SSCALED16_3,
                    SSCALED16_4,
                    UNORM8,
                    UNORM8_2,
                    UNORM8_3,
                    UNORM8_4,
                    SNORM8,
                    SNORM8_2,
                    SNORM8_3,
                    SNORM8_4,
                    USCALED8,
                    USCALED8_2,
                    USCALED8_3,
                    USCALED8_4,
                    SSCALED8,
                    SSCALED8_2,
                    SSCALED8_3,
                    SSCALED8_4,
                    UNORM8_BGRA,
                    UNORM_10_10_10_2,
                    SNORM_10_10_10_2 -> FLOAT;
        };
    }

    /** Refuses a format of this kind where the program declares another. */
    public void checkDeclared(String what, Object format, Scalar declared) {
        if (this != declared) {
            throw new BadCommandException("%s is %s, which holds %s values, but the program declares %s"
                    .formatted(what, format, this, declared));
        }
    }

    /** Returns what GLSL puts before {@code vec4} and {@code sampler2D}. */
    public String glslPrefix() {
        return switch (this) {
            case FLOAT -> "";
            case UINT -> "u";
            case SINT -> "i";
        };
    }
}
