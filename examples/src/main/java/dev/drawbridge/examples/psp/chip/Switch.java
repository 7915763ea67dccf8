package dev.drawbridge.examples.psp.chip;

/** The registers that turn a stage on. Each has a bit in {@link Registers#switches}. */
public enum Switch {
    LIGHTING(0x17),
    LIGHT_0(0x18),
    LIGHT_1(0x19),
    LIGHT_2(0x1A),
    LIGHT_3(0x1B),
    DEPTH_CLAMP(0x1C),
    CULLING(0x1D),
    TEXTURING(0x1E),
    FOG(0x1F),
    DITHER(0x20),
    BLENDING(0x21),
    ALPHA_TEST(0x22),
    DEPTH_TEST(0x23),
    STENCIL_TEST(0x24),
    COLOR_TEST(0x27),
    LOGIC_OP(0x28);

    static final int FIRST_REGISTER = 0x17;
    static final int LAST_REGISTER = 0x28;

    /** Clear mode turns the others off. */
    static final int IN_CLEAR_MODE =
            LIGHTING.bit | LIGHT_0.bit | LIGHT_1.bit | LIGHT_2.bit | LIGHT_3.bit | DEPTH_CLAMP.bit | DITHER.bit;

    public final int register;
    public final int bit;

    Switch(int register) {
        this.register = register;
        this.bit = 1 << (register - FIRST_REGISTER);
    }
}
