package dev.drawbridge.engine;

import dev.drawbridge.BadCommandException;
import dev.drawbridge.Blend;
import dev.drawbridge.Compare;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.Format;
import dev.drawbridge.LogicOp;
import dev.drawbridge.ShaderException;
import dev.drawbridge.Stencil;
import dev.drawbridge.Stencil.Op;
import dev.drawbridge.format.FormatTable;
import dev.drawbridge.format.Limits;
import dev.drawbridge.shader.GpuProgram;
import dev.drawbridge.spi.Draw;
import dev.drawbridge.spi.PipelineKey;
import dev.drawbridge.spi.PipelineState;
import dev.drawbridge.spi.Slots;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.Set;

/**
 * What the draws of one state do with a stencil in alpha, and the tests that make the device's 8 bits act as fewer.
 *
 * <p>The value is in the low bits. Those above it are the <em>guard</em>: all ones make an increment saturate, and all zeros a
 * decrement. A draw that needs both has zeros and lets increments <em>carry</em> into them, to be mended after each primitive.
 */
final class AlphaUse {
    static final int ANY_GUARD = -1;

    private static final int RED = 1;
    private static final int ALPHA = 8;
    private static final Set<Blend.Factor> OF_TARGET_ALPHA = EnumSet.of(
            Blend.Factor.TARGET_ALPHA, Blend.Factor.ONE_MINUS_TARGET_ALPHA, Blend.Factor.SOURCE_ALPHA_SATURATE);
    private static final Set<Op> CONSTANT_OPS = EnumSet.of(Op.ZERO, Op.REPLACE);

    final int bits;
    final int maxValue;

    /** Whether the draw has a stencil test. If so, nothing else in it changes the bits. */
    final boolean tests;

    /** Whether its depth target is kept in an image that has a stencil. */
    final boolean widensDepth;

    /** Whether the bits share a channel with the colour. */
    final boolean packed;

    final int guard;
    final boolean carries;

    /** The state's key, as a device is to see it. */
    final PipelineKey deviceKey;

    /** The bits of a packed texel that the shader must keep, since no write mask can. */
    final int keptBits;

    private final boolean blendsByAlpha;
    private final boolean colorWritesAlpha;
    private final Set<Op> frontOps;
    private final Set<Op> backOps;

    /** Whether any operation can change the stencil. */
    final boolean stores;

    private final boolean storesConstants;

    /** Whether what it draws and stores is the same whatever the stencil holds. */
    final boolean blind;

    AlphaUse(Draw draw) {
        PipelineState state = draw.state();
        DepthStencil set = state.key.depthStencil();
        bits = state.key.alphaStencilBits();
        maxValue = (1 << bits) - 1;
        tests = state.testsAlphaStencil();
        widensDepth = Slots.has(state.targetMask, Limits.DEPTH_SLOT)
                && draw.targets[Limits.DEPTH_SLOT].surface().format() == Format.D16_UNORM;
        packed = Slots.has(state.targetMask, 0)
                && FormatTable.row(draw.targets[0].surface().format()).alphaBits() == 0;
        Blend blend = state.key.blend(0);
        colorWritesAlpha = !tests && (blend.writeMask() & (packed ? RED : ALPHA)) != 0;
        blendsByAlpha = OF_TARGET_ALPHA.contains(blend.color().source())
                || OF_TARGET_ALPHA.contains(blend.color().target());

        frontOps = reachableOps(set.front(), set.depthCompare());
        backOps = reachableOps(set.back(), set.depthCompare());
        stores = !frontOps.isEmpty() || !backOps.isEmpty();
        storesConstants = storesConstants(set.front(), frontOps) && storesConstants(set.back(), backOps);
        blind = storesConstants
                && set.front().compare() == Compare.ALWAYS
                && set.back().compare() == Compare.ALWAYS;

        boolean up = bits < Byte.SIZE && uses(Op.INCREMENT_CLAMP);
        boolean down = bits < Byte.SIZE && bits > 1 && uses(Op.DECREMENT_CLAMP);
        carries = up && down;
        guard = down ? 0 : up ? 0xFF & ~maxValue : ANY_GUARD;
        if (carries && uses(Op.INCREMENT_WRAP)) {
            throw new BadCommandException(
                    "a stencil of %d bits cannot have INCREMENT_WRAP in a draw that clamps both ways".formatted(bits));
        }
        keptBits = tests && packed && (blend.writeMask() & RED) != 0 ? maxValue << (Short.SIZE - bits) : 0;
        deviceKey = state.key.copy();
        deviceKey.alphaStencilBits(0);
        deviceKey.depthStencil(set.withStencil(onDevice(set.front()), onDevice(set.back())));
        if (keptBits != 0) {
            // The shader does it, before it puts the bits back.
            deviceKey.logicOp(LogicOp.COPY);
        }
    }

    GpuProgram variantOf(GpuProgram program) {
        try {
            return program.besideAlphaStencil(keptBits, widensDepth);
        } catch (ShaderException noSuchVariant) {
            throw new BadCommandException(
                    "with the stencil in alpha, a program that tests 16-bit depth must be GLSL, and one for R16_UINT must use DB_COLOR(0, ...): "
                            + noSuchVariant.getMessage());
        }
    }

    private static Set<Op> reachableOps(Stencil test, Compare depth) {
        Set<Op> ops = EnumSet.noneOf(Op.class);
        if (test.writeMask() != 0) {
            ops.add(test.compare() == Compare.ALWAYS ? Op.KEEP : test.onFail());
            ops.add(depth == Compare.ALWAYS ? Op.KEEP : test.onDepthFail());
            ops.add(test.onPass());
            ops.remove(Op.KEEP);
        }
        return ops;
    }

    private boolean storesConstants(Stencil test, Set<Op> ops) {
        return ops.isEmpty() || (test.writeMask() == maxValue && CONSTANT_OPS.containsAll(ops));
    }

    private boolean uses(Op op) {
        return frontOps.contains(op) || backOps.contains(op);
    }

    /** The two guard bits that tell a carry, 01, from an inversion or a wrap below zero, 11. */
    int carryMask() {
        return 3 << bits;
    }

    private Stencil onDevice(Stencil test) {
        return new Stencil(
                test.compare(),
                onDevice(test.onFail()),
                onDevice(test.onDepthFail()),
                onDevice(test.onPass()),
                test.compareMask(),
                test.writeMask() | (carries && test.writeMask() != 0 ? carryMask() : 0));
    }

    private Op onDevice(Op op) {
        return bits == 1 && op == Op.DECREMENT_CLAMP ? Op.ZERO : op;
    }

    /** Says whether the colour stage sees the bits, given the targets whose own pixel the shader reads. */
    boolean readsAlpha(int ownPixelMask) {
        return blendsByAlpha || Slots.has(ownPixelMask, 0);
    }

    boolean colorWritesAlpha() {
        return colorWritesAlpha;
    }

    /** Says whether the library has work to do between primitives that overlap. */
    boolean needsOrder(int ownPixelMask) {
        return carries || (stores && readsAlpha(ownPixelMask));
    }

    /** Adds the values that a draw with these references may store. */
    void addStoredValues(int frontReference, int backReference, BitSet values) {
        if (!storesConstants) {
            values.set(0, maxValue + 1);
            return;
        }
        if (uses(Op.ZERO)) {
            values.set(0);
        }
        if (frontOps.contains(Op.REPLACE)) {
            values.set(frontReference);
        }
        if (backOps.contains(Op.REPLACE)) {
            values.set(backReference);
        }
    }
}
