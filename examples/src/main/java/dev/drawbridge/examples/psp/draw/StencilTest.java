package dev.drawbridge.examples.psp.draw;

import dev.drawbridge.Compare;
import dev.drawbridge.Stencil;
import dev.drawbridge.Stencil.Op;
import dev.drawbridge.examples.psp.chip.Comparison;
import dev.drawbridge.examples.psp.chip.Field;
import dev.drawbridge.examples.psp.chip.Registers;
import dev.drawbridge.examples.psp.chip.Switch;
import java.util.List;

/** The GE widens the target's alpha to 8 bits and tests that. This is the same test of the bits that are stored. */
final class StencilTest {
    private static final List<Op> OPS =
            List.of(Op.KEEP, Op.ZERO, Op.REPLACE, Op.INVERT, Op.INCREMENT_CLAMP, Op.DECREMENT_CLAMP, Op.KEEP, Op.KEEP);

    private StencilTest() {}

    /** With no bits it is one that always passes, or never. */
    @SuppressWarnings("EnumOrdinal")
    static Stencil of(Registers registers, int bits) {
        int max = (1 << bits) - 1;
        int mask = registers.get(Field.STENCIL_MASK);
        int storedMask = 0;
        for (int shift = 0; bits > 0 && shift < Byte.SIZE; shift += bits) {
            storedMask |= mask >> shift & max;
        }
        // A comparison's number has a bit for each outcome that passes: less, equal and greater.
        int outcomes = passes(registers, max, max)
                | passes(registers, reference(registers, bits), max) << 1
                | passes(registers, 0, max) << 2;
        return new Stencil(
                Compare.values()[outcomes],
                OPS.get(registers.get(Field.ON_STENCIL_FAIL)),
                OPS.get(registers.get(Field.ON_DEPTH_FAIL)),
                OPS.get(registers.get(Field.ON_PASS)),
                storedMask,
                ~registers.get(Field.KEPT_STENCIL_BITS) >> (Byte.SIZE - bits) & max);
    }

    static int reference(Registers registers, int bits) {
        return registers.get(Field.STENCIL_REFERENCE) >> (Byte.SIZE - bits);
    }

    /** Returns 1 if a stored value passes. */
    @SuppressWarnings("EnumOrdinal")
    private static int passes(Registers registers, int stored, int max) {
        int mask = registers.get(Field.STENCIL_MASK);
        int widened = stored * 0xFF / Math.max(max, 1);
        int outcome = 1 + Integer.signum((registers.get(Field.STENCIL_REFERENCE) & mask) - (widened & mask));
        return Comparison.of(registers, Switch.STENCIL_TEST, Field.STENCIL_COMPARISON)
                                .ordinal()
                        >> outcome
                & 1;
    }
}
