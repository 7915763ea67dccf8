package dev.drawbridge;

import dev.drawbridge.format.Limits;
import org.jspecify.annotations.Nullable;

/** How a shader's colour is combined with the target's, and which channels are written. An immutable value. */
public final class Blend {
    /** Replaces all channels. */
    public static final Blend OFF = of(Factor.ONE, Factor.ZERO);

    /** The source over the target, by the source's alpha. */
    public static final Blend ALPHA = of(Factor.SOURCE_ALPHA, Factor.ONE_MINUS_SOURCE_ALPHA);

    public enum Factor {
        ZERO,
        ONE,
        SOURCE_COLOR,
        ONE_MINUS_SOURCE_COLOR,
        TARGET_COLOR,
        ONE_MINUS_TARGET_COLOR,
        SOURCE_ALPHA,
        ONE_MINUS_SOURCE_ALPHA,
        TARGET_ALPHA,
        ONE_MINUS_TARGET_ALPHA,
        CONSTANT_COLOR,
        ONE_MINUS_CONSTANT_COLOR,
        CONSTANT_ALPHA,
        ONE_MINUS_CONSTANT_ALPHA,
        SOURCE_ALPHA_SATURATE,
        /** This and the three after it use the shader's {@code DB_SECOND_COLOR}, for colour target 0 alone. */
        SECOND_COLOR,
        ONE_MINUS_SECOND_COLOR,
        SECOND_ALPHA,
        ONE_MINUS_SECOND_ALPHA
    }

    public enum Op {
        ADD,
        /** Source minus target. */
        SUBTRACT,
        /** Target minus source. */
        REVERSE_SUBTRACT,
        /** Ignores the factors. */
        MIN,
        /** Ignores the factors. */
        MAX
    }

    /** The source times its factor, combined with the target times its factor. */
    public record Equation(Factor source, Op op, Factor target) {}

    private final Equation color;
    private final Equation alpha;
    private final int writeMask;
    private final int hash;

    private Blend(Equation color, Equation alpha, int writeMask) {
        this.color = color;
        this.alpha = alpha;
        this.writeMask = writeMask;
        this.hash = Hashes.of(color.source, color.op, color.target, alpha.source, alpha.op, alpha.target, writeMask);
    }

    /** Adds source and target with the same factors for colour and alpha. */
    public static Blend of(Factor source, Factor target) {
        Equation sum = new Equation(source, Op.ADD, target);
        return of(sum, sum);
    }

    /** Combines red, green and blue by one equation and alpha by another, and writes all channels. */
    public static Blend of(Equation color, Equation alpha) {
        return new Blend(color, alpha, 0xF);
    }

    /** Writes only the channels whose bit is set: red 1, green 2, blue 4, alpha 8. */
    public Blend withWriteMask(int mask) {
        return new Blend(color, alpha, Limits.check("write mask", mask, 0, 0xF));
    }

    public Equation color() {
        return color;
    }

    public Equation alpha() {
        return alpha;
    }

    public int writeMask() {
        return writeMask;
    }

    /** Is false where the source simply replaces the target, which is all that an integer format allows. */
    public boolean isEnabled() {
        return !color.equals(OFF.color) || !alpha.equals(OFF.alpha);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Blend that
                && hash == that.hash
                && writeMask == that.writeMask
                && color.equals(that.color)
                && alpha.equals(that.alpha);
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
