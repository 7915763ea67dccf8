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
        return switch (format) {
            case R8_UINT, RG8_UINT, RGBA8_UINT, R16_UINT, RG16_UINT, RGBA16_UINT, R32_UINT, RG32_UINT, RGBA32_UINT ->
                UINT;
            case R8_SINT, RG8_SINT, RGBA8_SINT, R16_SINT, RG16_SINT, RGBA16_SINT, R32_SINT, RG32_SINT, RGBA32_SINT ->
                SINT;
            default -> FLOAT;
        };
    }

    public static Scalar of(VertexFormat format) {
        return format.name().startsWith("UINT") ? UINT : format.name().startsWith("SINT") ? SINT : FLOAT;
    }

    /** Refuses a format of this kind where the program declares another. */
    public void checkDeclared(String what, Object format, Scalar declared) {
        if (this != declared) {
            throw new BadCommandException("%s is %s, which holds %s values, but the program declares %s"
                    .formatted(what, format, this, declared));
        }
    }
}
