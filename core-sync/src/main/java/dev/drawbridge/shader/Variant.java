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
 */
record Variant(
        OwnPixelSource ownPixels,
        int colorMask,
        LogicOp logicOp,
        Map<Integer, Format> logicFormats,
        boolean pushesUniforms) {
    static Variant plain(OwnPixelSource ownPixels) {
        return new Variant(ownPixels, 0, LogicOp.COPY, Map.of(), false);
    }

    Variant reading(OwnPixelSource source, int colors) {
        return new Variant(
                source, source == OwnPixelSource.STORAGE ? colors : 0, logicOp, logicFormats, pushesUniforms);
    }

    Variant applying(LogicOp op, Map<Integer, Format> formats) {
        return new Variant(ownPixels, colorMask, op, Map.copyOf(formats), pushesUniforms);
    }

    Variant pushingUniforms(boolean pushes) {
        return new Variant(ownPixels, colorMask, logicOp, logicFormats, pushes);
    }
}
