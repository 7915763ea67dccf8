package dev.drawbridge.examples.psp.workaround;

import dev.drawbridge.Blend;
import dev.drawbridge.Blend.Equation;
import dev.drawbridge.Blend.Factor;
import dev.drawbridge.Compare;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.Stencil.Op;
import dev.drawbridge.examples.psp.chip.Comparison;
import dev.drawbridge.examples.psp.chip.Field;
import dev.drawbridge.examples.psp.chip.Registers;
import dev.drawbridge.examples.psp.chip.Switch;
import dev.drawbridge.examples.psp.shader.Feature;
import java.util.List;

/**
 * <b>The library lacks</b> a stencil that lies in the colour target's alpha, and a read of a pixel's own depth.
 *
 * <p>So a draw takes the first of these that can do its stencil work, with {@code alpha-stencil.glsl}:
 *
 * <ol>
 *   <li>With no test, blending applies the operation to alpha.
 *   <li>A large draw that only tests reads the target as a texture. That ends the pass, but own-pixel reads cost some
 *       GPUs a barrier for each primitive.
 *   <li>The shader reads its own pixel.
 *   <li>If a fragment that fails changes the stencil, the shader tests depth too, as it was before the draw. A
 *       fragment that is hidden by its own draw's depth then changes nothing.
 * </ol>
 */
public final class AlphaStencil {
    private static final List<Op> OPS =
            List.of(Op.KEEP, Op.ZERO, Op.REPLACE, Op.INVERT, Op.INCREMENT_CLAMP, Op.DECREMENT_CLAMP, Op.KEEP, Op.KEEP);

    private final DepthStencil depth;
    private final boolean isLarge;
    private final boolean tests;
    private final boolean changesOnFailure;
    private final Op onPass;

    /** @param isWritable whether the target has a stencil that the write mask lets change */
    public AlphaStencil(Registers registers, DepthStencil depth, boolean isWritable, boolean isLarge) {
        this.depth = depth;
        this.isLarge = isLarge;
        tests = Comparison.of(registers, Switch.STENCIL_TEST, Field.STENCIL_COMPARISON) != Compare.ALWAYS;
        if (isWritable && registers.isOn(Switch.STENCIL_TEST)) {
            boolean testsDepth = depth.depthCompare() != Compare.ALWAYS;
            changesOnFailure = (tests && OPS.get(registers.get(Field.ON_STENCIL_FAIL)) != Op.KEEP)
                    || (testsDepth && OPS.get(registers.get(Field.ON_DEPTH_FAIL)) != Op.KEEP);
            onPass = OPS.get(registers.get(Field.ON_PASS));
        } else {
            changesOnFailure = false;
            onPass = isWritable && registers.is(Field.CLEAR_MODE) ? Op.REPLACE : Op.KEEP;
        }
    }

    public boolean needsOwnPixel() {
        return changesOnFailure || (tests && (changesAlpha() || !isLarge));
    }

    public boolean changesAlpha() {
        return onPass != Op.KEEP;
    }

    /** For a draw that the host blends. */
    public int hostFeatures() {
        return Feature.READS_OLD_STENCIL.when(tests)
                | Feature.OUTPUTS_STENCIL.when(changesAlpha() && onPass != Op.ZERO);
    }

    /** The shader's alpha is the new value, or 1 to invert, or one step to count. */
    public Equation alphaEquation() {
        return switch (onPass) {
            case ZERO -> new Equation(Factor.ZERO, Blend.Op.ADD, Factor.ZERO);
            case INVERT -> new Equation(Factor.ONE_MINUS_TARGET_ALPHA, Blend.Op.ADD, Factor.ZERO);
            case INCREMENT_CLAMP -> new Equation(Factor.ONE, Blend.Op.ADD, Factor.ONE);
            case DECREMENT_CLAMP -> new Equation(Factor.ONE, Blend.Op.REVERSE_SUBTRACT, Factor.ONE);
            default -> Blend.OFF.alpha();
        };
    }

    /** For a draw that reads its own pixel. */
    public int ownPixelFeatures() {
        return Feature.READS_OLD_DEPTH.when(shaderTestsDepth())
                | Feature.OUTPUTS_DEPTH.when(shaderTestsDepth() && depth.writesDepth());
    }

    /** A fragment that the shader has failed outputs the old depth, so the host must let an equal depth through. */
    public DepthStencil hostDepthTest() {
        if (!shaderTestsDepth()) {
            return depth;
        }
        Compare orEqual =
                switch (depth.depthCompare()) {
                    case LESS, LESS_OR_EQUAL -> Compare.LESS_OR_EQUAL;
                    case GREATER, GREATER_OR_EQUAL -> Compare.GREATER_OR_EQUAL;
                    default -> Compare.ALWAYS;
                };
        return depth.writesDepth() ? DepthStencil.depth(orEqual, true) : DepthStencil.OFF;
    }

    private boolean shaderTestsDepth() {
        return changesOnFailure && !depth.equals(DepthStencil.OFF);
    }
}
