package dev.drawbridge.shader;

import dev.drawbridge.Format;
import dev.drawbridge.LogicOp;
import java.util.Map;

/**
 * One of the forms in which a program's GLSL is compiled.
 *
 * @param colorMask the colours that the shader sets, where own pixels are {@code STORAGE}
 * @param logicOp what the shader does to its colours in the device's place; {@code COPY} for nothing
 * @param logicFormats by slot, the formats of the targets to which it does that
 * @param keptBits the bits of colour target 0's texels that it leaves as they are
 * @param roundsDepth whether it rounds its depth to {@link dev.drawbridge.format.WideDepth}
 */
record Variant(
        OwnPixelSource ownPixels,
        int colorMask,
        LogicOp logicOp,
        Map<Integer, Format> logicFormats,
        int keptBits,
        boolean roundsDepth,
        boolean pushesUniforms) {
    static Variant plain(OwnPixelSource ownPixels) {
        return new Variant(ownPixels, 0, LogicOp.COPY, Map.of(), 0, false, false);
    }

    Variant reading(OwnPixelSource source, int colors) {
        return new Variant(
                source,
                source == OwnPixelSource.STORAGE ? colors : 0,
                logicOp,
                logicFormats,
                keptBits,
                roundsDepth,
                pushesUniforms);
    }

    Variant applying(LogicOp op, Map<Integer, Format> formats) {
        return new Variant(ownPixels, colorMask, op, Map.copyOf(formats), keptBits, roundsDepth, pushesUniforms);
    }

    Variant besideAlphaStencil(int kept, boolean rounds) {
        return new Variant(ownPixels, colorMask, logicOp, logicFormats, kept, rounds, pushesUniforms);
    }

    /** Says whether the library has work to do after the shader's own {@code main}, whatever the own pixels are. */
    boolean changesOutputs() {
        return logicOp != LogicOp.COPY || keptBits != 0 || roundsDepth;
    }

    Variant pushingUniforms(boolean pushes) {
        return new Variant(ownPixels, colorMask, logicOp, logicFormats, keptBits, roundsDepth, pushes);
    }
}
