package dev.drawbridge.engine;

import dev.drawbridge.BadCommandException;
import dev.drawbridge.Blend;
import dev.drawbridge.Compare;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.Format;
import dev.drawbridge.LogicOp;
import dev.drawbridge.Recorder;
import dev.drawbridge.ShaderException;
import dev.drawbridge.format.FormatTable;
import dev.drawbridge.format.Limits;
import dev.drawbridge.format.Scalar;
import dev.drawbridge.shader.GpuProgram;
import dev.drawbridge.shader.OutputStage;
import dev.drawbridge.spi.Draw;
import dev.drawbridge.spi.DynamicState;
import dev.drawbridge.spi.PipelineKey;
import dev.drawbridge.spi.PipelineState;
import dev.drawbridge.spi.ShaderInterface;
import dev.drawbridge.spi.Slots;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the draws of one state do with the targets whose own pixel they read: the {@link OutputStage} that they have on every rung, and
 * whether an interlock can order them.
 *
 * <p>It can if the shader knows for certain whether its fragment passes the depth and stencil tests.
 */
final class OwnPixelUse {
    private static final int DEPTH = 1 << Limits.DEPTH_SLOT;

    /** How the shader knows that. */
    private enum Outcome {
        /** Every fragment that is shaded passes. */
        GIVEN,
        /** The same, once the device tests before it shades, which changes nothing that can be seen. */
        TESTED_EARLY,
        /** It makes the tests too, on numbers that it has itself rounded. */
        REPEATED,
        UNKNOWN
    }

    /** For every rung but the interlock. */
    final GpuProgram program;

    /** Whether a primitive can change what a later one reads. */
    final boolean feedsBack;

    private final PipelineState state;
    private final DepthStencil tests;
    private final @Nullable AlphaUse alpha;
    private final LogicOp deviceLogicOp;
    private final GpuProgram unstaged;
    private final ShaderInterface shaders;
    private final @Nullable Format[] formats = new Format[Limits.TARGET_SLOTS];
    private final boolean seesWrittenDepth;
    private final boolean roundsDepth;
    private Outcome outcome;

    /** Null until a draw could use it. */
    private @Nullable GpuProgram interlocked;

    private int ledgerLayers;

    OwnPixelUse(Draw draw, GpuProgram unstaged, @Nullable AlphaUse alpha, LogicOp deviceLogicOp) {
        this.unstaged = unstaged;
        this.alpha = alpha;
        this.deviceLogicOp = deviceLogicOp;
        state = draw.state();
        tests = state.key.depthStencil();
        shaders = unstaged.shaders;
        boolean integers = true;
        for (int rest = state.targetMask; rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            Format format = draw.targets[slot].surface().format();
            formats[slot] = format;
            integers &= !reads(slot) || Scalar.of(format) != Scalar.FLOAT;
        }
        seesWrittenDepth = reads(Limits.DEPTH_SLOT) && tests.writesDepth();
        if (seesWrittenDepth && shaders.testsEarly) {
            throw new BadCommandException("early_fragment_tests would write depth before dbOwnDepth reads it");
        }
        feedsBack = seesWrittenDepth || (shaders.ownPixelMask & state.writtenTargetMask & ~DEPTH) != 0;
        roundsDepth = formats[Limits.DEPTH_SLOT] == Format.D16_UNORM && setsDepth();
        outcome = outcome();
        program = integers && !roundsDepth ? unstaged : staged();
    }

    private boolean reads(int slot) {
        return Slots.has(shaders.ownPixelMask, slot);
    }

    private boolean setsDepth() {
        return (shaders.setsDepth || seesWrittenDepth) && !shaders.testsEarly;
    }

    private GpuProgram staged() {
        try {
            return unstaged.endingIn(stage(false), roundsDepth);
        } catch (ShaderException noSuchVariant) {
            if (reads(Limits.DEPTH_SLOT)) {
                throw new BadCommandException("a program that calls dbOwnDepth must give DB_COLOR literal slots: "
                        + noSuchVariant.getMessage());
            }
            outcome = Outcome.UNKNOWN;
            return unstaged;
        }
    }

    private Outcome outcome() {
        boolean seesStencil = alpha != null && alpha.needsOrder(shaders.ownPixelMask);
        boolean stencilCanFail =
                tests.front().compare() != Compare.ALWAYS || tests.back().compare() != Compare.ALWAYS;
        if (shaders.setsSampleMask || (alpha != null && alpha.carries)) {
            return Outcome.UNKNOWN;
        }
        if (!seesWrittenDepth && !seesStencil) {
            if (shaders.testsEarly || !(stencilCanFail || repeatsDepthTest())) {
                return Outcome.GIVEN;
            }
            boolean testsWrite = (state.writtenTargetMask & DEPTH) != 0 || (alpha != null && alpha.stores);
            boolean stores = (shaders.storageWriteMask | shaders.imageWriteMask) != 0;
            if (!shaders.setsDepth && !stores && !(shaders.discards && testsWrite)) {
                return Outcome.TESTED_EARLY;
            }
        }
        Format depth = formats[Limits.DEPTH_SLOT];
        boolean knowsDepth = !repeatsDepthTest()
                || (setsDepth() && (unstaged.roundsDepth() || !FormatTable.hasDepth24(Objects.requireNonNull(depth))));
        boolean knowsStencil = repeatsStencilTest() || !(stencilCanFail || seesStencil);
        return knowsDepth && knowsStencil && !shaders.testsEarly ? Outcome.REPEATED : Outcome.UNKNOWN;
    }

    private boolean repeatsDepthTest() {
        return tests.depthCompare() != Compare.ALWAYS || seesWrittenDepth;
    }

    private boolean repeatsStencilTest() {
        return alpha != null && alpha.tests && reads(0);
    }

    private OutputStage stage(boolean interlocks) {
        OutputStage stage = new OutputStage(interlocks);
        boolean repeats = interlocks && outcome == Outcome.REPEATED;
        boolean repeatsDepth = repeats && repeatsDepthTest();
        if (interlocks && outcome == Outcome.TESTED_EARLY) {
            stage.testEarly();
        } else if (seesWrittenDepth) {
            stage.testLate();
        }
        for (int rest = shaders.ownPixelMask | (repeatsDepth ? DEPTH : 0); rest != 0; rest = Slots.rest(rest)) {
            read(Slots.first(rest), stage);
        }
        if (repeatsDepth) {
            stage.testDepth(tests);
        }
        if (repeats && alpha != null && repeatsStencilTest()) {
            stage.testStencil(tests, alpha.bits, alpha.packed);
        }
        if (repeatsDepth) {
            stage.writeDepth();
        }
        for (int rest = writtenColors(); rest != 0; rest = Slots.rest(rest)) {
            stage.writeColor(Slots.first(rest), state.key.blend(Slots.first(rest)));
        }
        return stage;
    }

    private void read(int slot, OutputStage stage) {
        Format format = Objects.requireNonNull(formats[slot]);
        if (slot == Limits.DEPTH_SLOT) {
            stage.read(slot, format, tests.writesDepth(), 1, 0, LogicOp.COPY);
        } else {
            boolean changes = Slots.has(state.writtenTargetMask, slot);
            int keptBits = slot == 0 && alpha != null ? alpha.keptBits : 0;
            stage.read(slot, format, changes, state.key.blend(slot).writeMask(), keptBits, deviceLogicOp);
        }
    }

    private int writtenColors() {
        return shaders.ownPixelMask & shaders.colorMask & state.writtenTargetMask;
    }

    /** Takes out of a device's key the blending that the shader does. */
    void leaveBlendingToShader(PipelineKey key) {
        for (int rest = program == unstaged ? 0 : writtenColors(); rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            key.blend(slot, Blend.OFF.withWriteMask(key.blend(slot).writeMask()));
        }
    }

    /** Says whether an interlock would give a draw the same pixels and counts. It may throw {@link dev.drawbridge.spi.MissingShaders}. */
    boolean canInterlock(Draw draw) {
        boolean miscounts =
                outcome == Outcome.TESTED_EARLY && shaders.discards && draw.occlusionQuery != Recorder.NO_QUERY;
        boolean mayClamp = outcome == Outcome.REPEATED && repeatsDepthTest() && !spansAllDepths(draw.dynamic);
        if (outcome == Outcome.UNKNOWN || miscounts || mayClamp) {
            return false;
        }
        if (interlocked == null) {
            try {
                OutputStage stage = stage(true);
                interlocked = unstaged.endingIn(stage, roundsDepth);
                ledgerLayers = stage.ledgerLayers();
            } catch (ShaderException noSuchVariant) {
                outcome = Outcome.UNKNOWN;
            }
        }
        return interlocked != null;
    }

    /** Devices differ in whether they clamp a shader's depth to the viewport's range. */
    private static boolean spansAllDepths(DynamicState dynamic) {
        return dynamic.viewportFollowsTargets || Math.abs(dynamic.viewport[4] - dynamic.viewport[5]) == 1;
    }

    /** Like the next, it needs a draw that {@link #canInterlock}. */
    GpuProgram interlocked() {
        return Objects.requireNonNull(interlocked);
    }

    int ledgerLayers() {
        return ledgerLayers;
    }
}
