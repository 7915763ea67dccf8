package dev.drawbridge.examples.psp.draw;

import dev.drawbridge.Blend;
import dev.drawbridge.Blend.Factor;
import dev.drawbridge.Blend.Op;
import dev.drawbridge.examples.psp.chip.Field;
import dev.drawbridge.examples.psp.chip.PixelFormat;
import dev.drawbridge.examples.psp.chip.Registers;
import dev.drawbridge.examples.psp.chip.Switch;
import java.util.List;

/**
 * The GE's blending as the host's. The shader works out every factor that needs only the source: it multiplies the
 * source by its factor, and outputs the target's as alpha or as the second colour. So most modes share one pipeline.
 */
final class HostBlend {
    /** In the order of the codes. For the source the other colour is the target's, and the other way round. */
    private enum Weight {
        OTHER_COLOR,
        INVERSE_OTHER_COLOR,
        SOURCE_ALPHA,
        INVERSE_SOURCE_ALPHA,
        TARGET_ALPHA,
        INVERSE_TARGET_ALPHA,
        DOUBLE_SOURCE_ALPHA,
        INVERSE_DOUBLE_SOURCE_ALPHA,
        DOUBLE_TARGET_ALPHA,
        INVERSE_DOUBLE_TARGET_ALPHA,
        CONSTANT;

        static Weight of(int code) {
            return values()[Math.min(code, values().length - 1)];
        }

        boolean doublesTargetAlpha() {
            return this == DOUBLE_TARGET_ALPHA || this == INVERSE_DOUBLE_TARGET_ALPHA;
        }
    }

    /** In the order of the codes. The next is the absolute difference, which no host has. */
    private static final List<Op> OPS = List.of(Op.ADD, Op.SUBTRACT, Op.REVERSE_SUBTRACT, Op.MIN, Op.MAX);

    private final boolean isOn;
    private final boolean dithers;
    private final boolean targetHasAlpha;
    private final int opCode;
    private final Weight source;
    private final Weight target;

    HostBlend(Registers registers, PixelFormat format) {
        isOn = registers.isOn(Switch.BLENDING);
        dithers = registers.isOn(Switch.DITHER);
        targetHasAlpha = format.bits(PixelFormat.ALPHA) > 0;
        opCode = registers.get(Field.BLEND_EQUATION);
        source = Weight.of(registers.get(Field.SOURCE_FACTOR));
        target = Weight.of(registers.get(Field.TARGET_FACTOR));
    }

    /**
     * The host clamps colours and factors to 1 before it blends, which rules out most that are doubled. Dither goes in
     * with the source, so a minimum or maximum would lose it.
     */
    boolean isPossible() {
        if (!usesFactors()) {
            return !isOn || (opCode < OPS.size() && !dithers);
        }
        return !source.doublesTargetAlpha()
                && !target.doublesTargetAlpha()
                && target != Weight.DOUBLE_SOURCE_ALPHA
                && !(source == Weight.DOUBLE_SOURCE_ALPHA && OPS.get(opCode) == Op.SUBTRACT);
    }

    boolean needsSecondColor() {
        return usesFactors() && (target == Weight.OTHER_COLOR || target == Weight.INVERSE_OTHER_COLOR);
    }

    Blend.Equation equation() {
        if (!usesFactors()) {
            return isOn ? new Blend.Equation(Factor.ONE, OPS.get(opCode), Factor.ONE) : Blend.OFF.color();
        }
        return new Blend.Equation(sourceFactor(), OPS.get(opCode), targetFactor());
    }

    private boolean usesFactors() {
        return isOn && opCode < OPS.indexOf(Op.MIN);
    }

    private Factor sourceFactor() {
        return switch (source) {
            case OTHER_COLOR -> Factor.TARGET_COLOR;
            case INVERSE_OTHER_COLOR -> Factor.ONE_MINUS_TARGET_COLOR;
            case TARGET_ALPHA, INVERSE_TARGET_ALPHA -> ofTargetAlpha(source);
            default -> Factor.ONE;
        };
    }

    private Factor targetFactor() {
        return switch (target) {
            case TARGET_ALPHA, INVERSE_TARGET_ALPHA -> ofTargetAlpha(target);
            case CONSTANT -> Factor.CONSTANT_COLOR;
            default -> needsSecondColor() ? Factor.SECOND_COLOR : Factor.SOURCE_ALPHA;
        };
    }

    /** A missing alpha is 0 to the GE, and 1 to the host. */
    private Factor ofTargetAlpha(Weight weight) {
        if (weight == Weight.TARGET_ALPHA) {
            return targetHasAlpha ? Factor.TARGET_ALPHA : Factor.ZERO;
        }
        return targetHasAlpha ? Factor.ONE_MINUS_TARGET_ALPHA : Factor.ONE;
    }
}
