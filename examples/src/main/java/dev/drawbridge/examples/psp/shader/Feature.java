package dev.drawbridge.examples.psp.shader;

/** What a program is compiled for. The shaders see each name as 0 or 1. */
public enum Feature {
    THROUGH,
    SKINNED,
    /** Lighting is on, or texture coordinates come from lights. */
    USES_LIGHTS,

    /** The shader fetches vertices itself.  */
    PULLED,
    SPRITES,
    PATCH,
    FLAT,

    TEXTURED,
    /** The texture's levels do not halve, and are the layers of an array. */
    LAYERED,
    /** The shader decodes and filters its blocks. */
    DXT,

    /** There is an alpha test, a colour test or a depth range. */
    DISCARDS,
    /** The host blends, and the alpha that it is given is for the stencil. */
    OUTPUTS_STENCIL,
    /** The host blends, with the second colour as the target's factor. */
    SECOND_COLOR,
    /** The host blends, after the shader has tested the stencil as it was before the draw. */
    READS_OLD_STENCIL,

    /** The shader reads its own pixel, and does all from the stencil test on. Only then do the rest occur. */
    OWN_PIXEL,
    /** The target is bound as 16-bit integers. */
    PACKED_TARGET,
    READS_OLD_DEPTH,
    OUTPUTS_DEPTH;

    @SuppressWarnings("EnumOrdinal")
    public final int bit = 1 << ordinal();

    /** Returns this feature's bit, or none. */
    public int when(boolean wanted) {
        return wanted ? bit : 0;
    }

    public boolean isIn(int features) {
        return (features & bit) != 0;
    }
}
