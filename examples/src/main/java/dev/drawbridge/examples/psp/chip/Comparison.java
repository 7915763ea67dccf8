package dev.drawbridge.examples.psp.chip;

import dev.drawbridge.Compare;
import java.util.List;

/** The codes of the alpha, colour, stencil and depth tests. */
public final class Comparison {
    private static final List<Compare> BY_CODE = List.of(
            Compare.NEVER,
            Compare.ALWAYS,
            Compare.EQUAL,
            Compare.NOT_EQUAL,
            Compare.LESS,
            Compare.LESS_OR_EQUAL,
            Compare.GREATER,
            Compare.GREATER_OR_EQUAL);

    private Comparison() {}

    /** A test that is off always passes. */
    public static Compare of(Registers registers, Switch test, Field comparison) {
        return registers.isOn(test) ? BY_CODE.get(registers.get(comparison)) : Compare.ALWAYS;
    }
}
