package dev.drawbridge.examples.psp.chip;

/** The named parts of the registers, for Java and for the shaders alike. */
public enum Field {
    /** Bits 24 to 27 of the addresses that later commands name. */
    BASE(0x10, 16, 4),
    VERTEX_TYPE(0x12, 0, 24),
    REGION_RIGHT(0x16, 0, 10),
    REGION_BOTTOM(0x16, 10, 10),

    MORPH_WEIGHT(0x2C, Type.FLOAT, 8),
    PATCH_DIVISIONS_U(0x36, 0, 7),
    PATCH_DIVISIONS_V(0x36, 8, 7),
    /** Triangles, lines or points. */
    PATCH_PRIMITIVE(0x37, 0, 2),
    PATCH_FLIPS_NORMALS(0x38, Type.FLAG),
    VIEWPORT_SCALE(0x42, Type.VEC3),
    VIEWPORT_CENTER(0x45, Type.VEC3),
    UV_SCALE(0x48, Type.VEC2),
    UV_OFFSET(0x4A, Type.VEC2),
    /** In sixteenths of a pixel. */
    SCREEN_OFFSET_X(0x4C, 0, 16),
    SCREEN_OFFSET_Y(0x4D, 0, 16),
    GOURAUD(0x50, Type.FLAG),
    NEGATES_NORMALS(0x51, Type.FLAG),

    VERTEX_COLOR_IS_AMBIENT(0x53, 0, 1),
    VERTEX_COLOR_IS_DIFFUSE(0x53, 1, 1),
    VERTEX_COLOR_IS_SPECULAR(0x53, 2, 1),
    MATERIAL_EMISSIVE(0x54, Type.COLOR),
    MATERIAL_AMBIENT(0x55, Type.COLOR),
    MATERIAL_DIFFUSE(0x56, Type.COLOR),
    MATERIAL_SPECULAR(0x57, Type.COLOR),
    MATERIAL_ALPHA(0x58, 0, 8),
    SHININESS(0x5B, Type.FLOAT),
    SCENE_AMBIENT(0x5C, Type.COLOR),
    SCENE_ALPHA(0x5D, 0, 8),
    SPECULAR_AFTER_TEXTURE(0x5E, Type.FLAG),
    LIGHT_TERMS(0x5F, 0, 2, 4),
    LIGHT_SHAPE(0x5F, 8, 2, 4),
    LIGHT_POSITION(0x63, Type.VEC3, 4),
    SPOT_DIRECTION(0x6F, Type.VEC3, 4),
    LIGHT_ATTENUATION(0x7B, Type.VEC3, 4),
    SPOT_EXPONENT(0x87, Type.FLOAT, 4),
    SPOT_CUTOFF(0x8B, Type.FLOAT, 4),
    /** Ambient, diffuse and specular, for each light in turn. */
    LIGHT_COLOR(0x8F, Type.COLOR, 12),

    KEEPS_CLOCKWISE(0x9B, Type.FLAG),
    COLOR_ADDRESS(0x9C, 0, 21),
    COLOR_STRIDE(0x9D, 0, 11),
    DEPTH_ADDRESS(0x9E, 0, 21),
    DEPTH_STRIDE(0x9F, 0, 11),

    LEVEL_ADDRESS(0xA0, 0, 24, 8),
    LEVEL_ADDRESS_TOP(0xA8, 16, 4, 8),
    LEVEL_STRIDE(0xA8, 0, 11, 8),
    PALETTE_ADDRESS(0xB0, 0, 24),
    PALETTE_ADDRESS_TOP(0xB1, 16, 4),
    SOURCE_ADDRESS(0xB2, 0, 24),
    SOURCE_ADDRESS_TOP(0xB3, 16, 4),
    SOURCE_STRIDE(0xB3, 0, 11),
    DESTINATION_ADDRESS(0xB4, 0, 24),
    DESTINATION_ADDRESS_TOP(0xB5, 16, 4),
    DESTINATION_STRIDE(0xB5, 0, 11),
    LEVEL_WIDTH_LOG2(0xB8, 0, 4, 8),
    LEVEL_HEIGHT_LOG2(0xB8, 8, 4, 8),

    UV_MODE(0xC0, 0, 2),
    UV_MATRIX_SOURCE(0xC0, 8, 2),
    LIGHT_FOR_U(0xC1, 0, 2),
    LIGHT_FOR_V(0xC1, 8, 2),
    SWIZZLED(0xC2, Type.FLAG),
    PALETTE_FOR_EACH_LEVEL(0xC2, 8, 1),
    LAST_LEVEL(0xC2, 16, 3),
    TEXTURE_FORMAT(0xC3, 0, 4),
    PALETTE_FORMAT(0xC5, 0, 2),
    INDEX_SHIFT(0xC5, 2, 5),
    INDEX_MASK(0xC5, 8, 8),
    /** In sixteens of entries. */
    INDEX_START(0xC5, 16, 5),
    LINEAR_WHEN_SMALL(0xC6, 0, 1),
    LINEAR_BETWEEN_LEVELS(0xC6, 1, 1),
    USES_LEVELS(0xC6, 2, 1),
    LINEAR_WHEN_LARGE(0xC6, 8, 1),
    CLAMPS_U(0xC7, 0, 1),
    CLAMPS_V(0xC7, 8, 1),
    LEVEL_MODE(0xC8, 0, 2),
    /** Signed, in sixteenths of a level. */
    LEVEL_BIAS(0xC8, 16, 8),
    TEXTURE_FUNCTION(0xC9, 0, 3),
    USES_TEXTURE_ALPHA(0xC9, 8, 1),
    DOUBLES_COLOR(0xC9, 16, 1),
    TEXTURE_CONSTANT(0xCA, Type.COLOR),
    FOG_END(0xCD, Type.FLOAT),
    FOG_SLOPE(0xCE, Type.FLOAT),
    FOG_COLOR(0xCF, Type.COLOR),
    LEVEL_SLOPE(0xD0, Type.FLOAT),

    TARGET_FORMAT(0xD2, 0, 2),
    CLEAR_MODE(0xD3, Type.FLAG),
    CLEARS_COLOR(0xD3, 8, 1),
    CLEARS_STENCIL(0xD3, 9, 1),
    CLEARS_DEPTH(0xD3, 10, 1),
    SCISSOR_LEFT(0xD4, 0, 10),
    SCISSOR_TOP(0xD4, 10, 10),
    SCISSOR_RIGHT(0xD5, 0, 10),
    SCISSOR_BOTTOM(0xD5, 10, 10),
    LEAST_DEPTH(0xD6, 0, 16),
    GREATEST_DEPTH(0xD7, 0, 16),
    COLOR_COMPARISON(0xD8, 0, 2),
    COLOR_REFERENCE(0xD9, 0, 24),
    COLOR_MASK(0xDA, 0, 24),
    ALPHA_COMPARISON(0xDB, 0, 3),
    ALPHA_REFERENCE(0xDB, 8, 8),
    ALPHA_MASK(0xDB, 16, 8),
    STENCIL_COMPARISON(0xDC, 0, 3),
    STENCIL_REFERENCE(0xDC, 8, 8),
    STENCIL_MASK(0xDC, 16, 8),
    ON_STENCIL_FAIL(0xDD, 0, 3),
    ON_DEPTH_FAIL(0xDD, 8, 3),
    ON_PASS(0xDD, 16, 3),
    DEPTH_COMPARISON(0xDE, 0, 3),
    SOURCE_FACTOR(0xDF, 0, 4),
    TARGET_FACTOR(0xDF, 4, 4),
    BLEND_EQUATION(0xDF, 8, 3),
    SOURCE_CONSTANT(0xE0, Type.COLOR),
    TARGET_CONSTANT(0xE1, Type.COLOR),
    /** Four signed nibbles. */
    DITHER_ROW(0xE2, 0, 16, 4),
    LOGIC_FUNCTION(0xE6, 0, 4),
    KEEPS_DEPTH(0xE7, Type.FLAG),
    KEPT_COLOR_BITS(0xE8, Type.COLOR),
    KEPT_STENCIL_BITS(0xE9, 0, 8),

    SOURCE_X(0xEB, 0, 10),
    SOURCE_Y(0xEB, 10, 10),
    DESTINATION_X(0xEC, 0, 10),
    DESTINATION_Y(0xEC, 10, 10),
    TRANSFER_LAST_COLUMN(0xEE, 0, 10),
    TRANSFER_LAST_ROW(0xEE, 10, 10);

    /** A float is the top 24 bits of a 32-bit one; a vector takes a register for each component. */
    public enum Type {
        NUMBER(1),
        FLAG(1),
        COLOR(1),
        FLOAT(1),
        VEC2(2),
        VEC3(3);

        public final int registers;

        Type(int registers) {
            this.registers = registers;
        }
    }

    public final int register;
    public final Type type;
    public final int shift;
    public final int bits;

    /** How many of this field follow each other: one for each light, level or morph target. */
    public final int count;

    Field(int register, int shift, int bits) {
        this(register, shift, bits, 1);
    }

    Field(int register, int shift, int bits, int count) {
        this(register, bits == 1 ? Type.FLAG : Type.NUMBER, shift, bits, count);
    }

    Field(int register, Type type) {
        this(register, type, 1);
    }

    Field(int register, Type type, int count) {
        this(register, type, 0, type == Type.FLAG ? 1 : 24, count);
    }

    Field(int register, Type type, int shift, int bits, int count) {
        this.register = register;
        this.type = type;
        this.shift = shift;
        this.bits = bits;
        this.count = count;
    }

    /** Returns this field of a value. */
    public int of(int value) {
        return value >>> shift & (1 << bits) - 1;
    }

    /** Returns a value with only this field set. */
    public int holding(int number) {
        return (number & (1 << bits) - 1) << shift;
    }
}
