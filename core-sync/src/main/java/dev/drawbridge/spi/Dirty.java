package dev.drawbridge.spi;

import dev.drawbridge.format.Limits;

/**
 * One mask for all that a draw depends on: a bit for each slot, and one for each other kind of state. It says what has been
 * set since a draw last used it, what a draw uses, and what must be looked at again.
 *
 * <pre>
 *     53         52       51       50       49      48   40  39  32  31   24  23    16  15     0
 * | primitive | pushed | dynamic | area | pipeline | targets | images | storage | uniforms | textures |
 * </pre>
 */
public final class Dirty {
    private static final int FIRST_UNIFORM = Limits.TEXTURE_SLOTS;
    private static final int FIRST_STORAGE = FIRST_UNIFORM + Limits.UNIFORM_SLOTS;
    private static final int FIRST_IMAGE = FIRST_STORAGE + Limits.STORAGE_SLOTS;
    private static final int FIRST_TARGET = FIRST_IMAGE + Limits.IMAGE_SLOTS;

    public static final long ALL = -1;
    public static final long TEXTURES = (1L << FIRST_UNIFORM) - 1;
    public static final long UNIFORMS = (1L << FIRST_STORAGE) - (1L << FIRST_UNIFORM);
    public static final long STORAGE = (1L << FIRST_IMAGE) - (1L << FIRST_STORAGE);
    public static final long IMAGES = (1L << FIRST_TARGET) - (1L << FIRST_IMAGE);

    /** The program and the {@link PipelineState}. */
    public static final long PIPELINE = 1L << (FIRST_TARGET + Limits.TARGET_SLOTS);

    public static final long TARGETS = PIPELINE - (1L << FIRST_TARGET);

    /** The pixels that the draw may cover: its area, scissor and promised bounds. */
    public static final long AREA = PIPELINE << 1;

    /** The {@link DynamicState}. */
    public static final long DYNAMIC = AREA << 1;

    public static final long PUSH_CONSTANTS = DYNAMIC << 1;

    /** The primitive, the kind of indices, and which uniforms are inline. */
    public static final long PRIMITIVE = PUSH_CONSTANTS << 1;

    /** The slots that shaders read. */
    public static final long BINDINGS = TEXTURES | UNIFORMS | STORAGE | IMAGES;

    /** What every draw uses. */
    public static final long STATE = PIPELINE | AREA | DYNAMIC | PUSH_CONSTANTS | PRIMITIVE;

    private Dirty() {}

    /** Returns the bits of some {@link Slots} of a kind, such as {@link #UNIFORMS}. */
    public static long of(long kind, int slots) {
        return (long) slots << Long.numberOfTrailingZeros(kind);
    }

    /** Returns the {@link Slots} of a kind that a mask has. */
    public static int slots(long mask, long kind) {
        return (int) ((mask & kind) >>> Long.numberOfTrailingZeros(kind));
    }
}
