package dev.drawbridge.record;

import dev.drawbridge.BadCommandException;
import dev.drawbridge.Blend;
import dev.drawbridge.Compare;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.Format;
import dev.drawbridge.LogicOp;
import dev.drawbridge.Stencil;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.format.FormatRow;
import dev.drawbridge.format.FormatTable;
import dev.drawbridge.format.Limits;
import dev.drawbridge.format.Scalar;
import dev.drawbridge.spi.PipelineState;
import dev.drawbridge.spi.ShaderInterface;
import dev.drawbridge.spi.Slots;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks the fixed state against a program, and keeps only what a draw with it uses. Runs once for each state. */
final class PipelineStates {
    private static final int RGB = 0b0111;

    /** Such a stencil is stored by one draw for each value. */
    private static final int MAX_PACKED_STENCIL_BITS = 4;

    private static final Blend UNWRITTEN = Blend.OFF.withWriteMask(0);
    private static final Set<Blend.Factor> SECOND_FACTORS =
            EnumSet.range(Blend.Factor.SECOND_COLOR, Blend.Factor.ONE_MINUS_SECOND_ALPHA);

    private PipelineStates() {}

    static PipelineState derive(FixedState fixed, @Nullable ShaderInterface shaders) {
        PipelineState state = new PipelineState(fixed.key.copy());
        state.key.logicOp(LogicOp.COPY);
        state.key.depthStencil(DepthStencil.OFF);
        state.key.lastProvokes(
                fixed.key.lastProvokes() && !fixed.rectangles() && (shaders == null || shaders.hasFlatInputs));
        state.pairsVertices =
                fixed.rectangles() && IntStream.range(0, Limits.ATTRIBUTES).anyMatch(fixed.layout::isOfFirstVertex);
        addAttributes(state, fixed, shaders);
        state.streams = IntStream.range(0, Limits.VERTEX_STREAMS)
                .filter(stream -> Slots.has(state.streamMask, stream))
                .mapToObj(stream -> new PipelineState.Stream(
                        stream,
                        state.strideBytes[stream],
                        state.elementStart[stream],
                        state.elementEnd[stream],
                        Slots.has(state.instanceStreamMask, stream)))
                .toArray(PipelineState.Stream[]::new);
        if (fixed.rectangles() && !state.pairsVertices) {
            addCorners(state, fixed.layout, shaders);
        }
        for (int slot = 0; slot < Limits.COLOR_SLOTS; slot++) {
            addColor(state, fixed, shaders, slot);
        }
        addDepth(state, fixed, shaders != null && Slots.has(shaders.ownPixelMask, Limits.DEPTH_SLOT));
        if (fixed.stencilSlot() == 0) {
            addAlphaStencil(state, fixed, shaders);
        }
        addSamples(state, fixed, shaders);
        return state;
    }

    private static void addSamples(PipelineState state, FixedState fixed, @Nullable ShaderInterface shaders) {
        for (int rest = state.targetMask; rest != 0; rest = Slots.rest(rest)) {
            int samples = fixed.samples(Slots.first(rest));
            if (rest != state.targetMask && samples != state.samples) {
                throw new BadCommandException("the draw's targets have %d and %d samples, and must all have the same"
                        .formatted(state.samples, samples));
            }
            state.samples = samples;
        }
        state.key.alphaToCoverage(fixed.key.alphaToCoverage() && state.samples > 1);
        if (state.key.alphaToCoverage()
                && shaders != null
                && (!Slots.has(shaders.colorMask, 0) || shaders.colorScalars[0] != Scalar.FLOAT)) {
            throw new BadCommandException("alpha to coverage needs a program whose colour 0 holds fractions");
        }
        if (state.samples > 1 && shaders != null && shaders.ownPixelMask != 0) {
            throw new BadCommandException(
                    "the program reads its own pixel, which a multisampled target does not allow");
        }
        if (state.samples > 1 && state.key.alphaStencilBits() != 0) {
            throw new BadCommandException("a multisampled target cannot be drawn to with the stencil in alpha");
        }
    }

    private static void addAttributes(PipelineState state, FixedState fixed, @Nullable ShaderInterface shaders) {
        Arrays.fill(state.elementStart, Integer.MAX_VALUE);
        int missing = shaders == null ? 0 : shaders.attributeMask;
        for (VertexLayout.Attribute attribute : fixed.layout.attributes()) {
            int location = attribute.location();
            if (shaders != null) {
                if (!Slots.has(missing, location)) {
                    continue;
                }
                missing &= ~(1 << location);
                Scalar.of(attribute.format())
                        .checkDeclared("attribute " + location, attribute.format(), shaders.attributeScalars[location]);
            }
            addAttribute(state, fixed, attribute);
        }
        if (missing != 0) {
            throw new BadCommandException(
                    "the program reads attribute %d, which the vertex layout lacks".formatted(Slots.first(missing)));
        }
    }

    private static void addAttribute(PipelineState state, FixedState fixed, VertexLayout.Attribute attribute) {
        int stream = attribute.stream();
        if (fixed.strideBytes(stream) == FixedState.UNBOUND) {
            throw new BadCommandException("attribute %d comes from vertex stream %d, which is not bound"
                    .formatted(attribute.location(), stream));
        }
        state.swaps[attribute.location()] = fixed.layout.swap(attribute.location());
        if (state.pairsVertices) {
            addPaired(state, fixed, attribute);
        } else {
            add(state, attribute, fixed.strideBytes(stream), fixed.layout.isInstanceStream(stream));
        }
    }

    /** An element of the stream is then two vertices. */
    private static void addPaired(PipelineState state, FixedState fixed, VertexLayout.Attribute attribute) {
        int stream = attribute.stream();
        if (fixed.layout.isInstanceStream(stream)) {
            throw new BadCommandException(
                    "attribute %d comes from an instance stream, which rectangles that the shader forms cannot have"
                            .formatted(attribute.location()));
        }
        int stride = Limits.check(
                "the stride of rectangles that the shader forms", fixed.strideBytes(stream), 0, Limits.PAIRED_BYTES);
        int offset = Limits.check(
                "an attribute offset of rectangles that the shader forms",
                attribute.offsetBytes(),
                0,
                Limits.PAIRED_BYTES);
        int vertex = (fixed.startOdd() ? 1 : 0) + (fixed.layout.isOfFirstVertex(attribute.location()) ? 0 : 1);
        add(
                state,
                new VertexLayout.Attribute(attribute.location(), stream, vertex * stride + offset, attribute.format()),
                2 * stride,
                true);
    }

    private static void add(
            PipelineState state, VertexLayout.Attribute attribute, int strideBytes, boolean perInstance) {
        int stream = attribute.stream();
        state.attributes.add(attribute);
        state.streamMask |= 1 << stream;
        state.instanceStreamMask |= perInstance ? 1 << stream : 0;
        state.strideBytes[stream] = strideBytes;
        state.elementStart[stream] = Math.min(state.elementStart[stream], attribute.offsetBytes());
        state.elementEnd[stream] =
                Math.max(state.elementEnd[stream], attribute.offsetBytes() + state.sizeBytes(attribute));
    }

    private static void addCorners(PipelineState state, VertexLayout layout, @Nullable ShaderInterface shaders) {
        if (shaders != null && shaders.readsVertexIndex) {
            throw new BadCommandException("a program that reads gl_VertexIndex cannot draw rectangles");
        }
        for (VertexLayout.Attribute attribute : state.attributes) {
            if (layout.isCorner(attribute.location())) {
                VertexFormat format = attribute.format();
                if (format.sizeBytes() == format.alignmentBytes()
                        || format == VertexFormat.UNORM8_BGRA
                        || layout.isInstanceStream(attribute.stream())) {
                    throw new BadCommandException(
                            "attribute %d is %s and cannot span a rectangle: that takes an x and a y of their own for each vertex"
                                    .formatted(attribute.location(), format));
                }
                state.cornerMask |= 1 << attribute.location();
            }
        }
        if (state.cornerMask == 0) {
            throw new BadCommandException(
                    "rectangles need VertexLayout.withFirstVertex, or an attribute that the program reads and VertexLayout.withCorners names");
        }
    }

    private static void addColor(PipelineState state, FixedState fixed, @Nullable ShaderInterface shaders, int slot) {
        Format format = fixed.format(slot);
        Blend blend = fixed.key.blend(slot);
        boolean read = shaders != null && Slots.has(shaders.ownPixelMask, slot);
        state.key.blend(slot, UNWRITTEN);
        if (format == null) {
            if (read) {
                throw new BadCommandException(
                        "the program reads its own pixel of colour target %d, which is not bound".formatted(slot));
            }
            return;
        }
        boolean written = blend.writeMask() != 0 && (shaders == null || Slots.has(shaders.colorMask, slot));
        if (read || written) {
            state.targetMask |= 1 << slot;
            if (shaders != null) {
                Scalar.of(format).checkDeclared("colour target " + slot, format, shaders.colorScalars[slot]);
            }
        }
        if (written) {
            state.writtenTargetMask |= 1 << slot;
            state.key.logicOp(fixed.key.logicOp());
            state.key.blend(
                    slot, fixed.key.logicOp() == LogicOp.COPY ? blend : Blend.OFF.withWriteMask(blend.writeMask()));
            checkCombining(state, format, shaders, slot);
        }
    }

    private static void checkCombining(
            PipelineState state, Format format, @Nullable ShaderInterface shaders, int slot) {
        Blend blend = state.key.blend(slot);
        if (state.key.logicOp() != LogicOp.COPY && !FormatTable.row(format).holdsBits()) {
            throw new BadCommandException(
                    "colour target %d is %s, and a logic op needs UNORM or integers".formatted(slot, format));
        }
        if (blend.isEnabled() && Scalar.of(format) != Scalar.FLOAT) {
            throw new BadCommandException(
                    "colour target %d is %s, and integers cannot be blended".formatted(slot, format));
        }
        boolean usesSecond = Stream.of(blend.color(), blend.alpha())
                .flatMap(equation -> Stream.of(equation.source(), equation.target()))
                .anyMatch(SECOND_FACTORS::contains);
        if (usesSecond && (slot != 0 || (shaders != null && !shaders.hasSecondColor))) {
            throw new BadCommandException(
                    "colour target %d is blended with a second colour, which needs slot 0 and a program that sets DB_SECOND_COLOR"
                            .formatted(slot));
        }
    }

    private static void addDepth(PipelineState state, FixedState fixed, boolean read) {
        Format format = fixed.format(Limits.DEPTH_SLOT);
        if (format == null) {
            if (read) {
                throw new BadCommandException("the program reads its own pixel's depth, and no depth target is bound");
            }
            return;
        }
        DepthStencil set = fixed.key.depthStencil();
        DepthStencil tests = format.hasStencil() && fixed.stencilSlot() == Limits.DEPTH_SLOT
                ? set
                : set.withStencil(Stencil.OFF, Stencil.OFF);
        state.key.depthStencil(tests);
        if (read || !tests.equals(DepthStencil.OFF)) {
            state.targetMask |= 1 << Limits.DEPTH_SLOT;
        }
        if (tests.writesDepth() || stores(tests.front()) || stores(tests.back())) {
            state.writtenTargetMask |= 1 << Limits.DEPTH_SLOT;
        }
    }

    private static void addAlphaStencil(PipelineState state, FixedState fixed, @Nullable ShaderInterface shaders) {
        Format format = fixed.format(0);
        DepthStencil set = fixed.key.depthStencil();
        if (format == null || (set.front().equals(Stencil.OFF) && set.back().equals(Stencil.OFF))) {
            return;
        }
        int bits = fixed.key.alphaStencilBits();
        checkAlphaStencil(
                format, bits, Slots.has(state.targetMask, Limits.DEPTH_SLOT) ? fixed.format(Limits.DEPTH_SLOT) : null);
        if (shaders != null && Slots.has(shaders.colorMask, 0)) {
            Scalar.of(format).checkDeclared("colour target 0", format, shaders.colorScalars[0]);
        }
        Stencil front = narrowed(set.front(), bits);
        Stencil back = narrowed(set.back(), bits);
        state.key.depthStencil(state.key.depthStencil().withStencil(front, back));
        Blend blend = state.key.blend(0);
        state.key.blend(0, blend.withWriteMask(blend.writeMask() & RGB));
        state.targetMask |= 1;
        state.writtenTargetMask |= stores(front) || stores(back) ? 1 : 0;
    }

    private static void checkAlphaStencil(Format color, int bits, @Nullable Format depth) {
        FormatRow row = FormatTable.row(color);
        boolean isAlpha = row.holdsBits() && row.scalar() == Scalar.FLOAT && row.alphaBits() == bits;
        if (!isAlpha && !(color == Format.R16_UINT && bits <= MAX_PACKED_STENCIL_BITS)) {
            throw new BadCommandException(
                    "colour target 0 is %s, and a stencil of %d bits in it must be all of a UNORM alpha, or at most %d bits of R16_UINT"
                            .formatted(color, bits, MAX_PACKED_STENCIL_BITS));
        }
        if (depth != null && depth != Format.D16_UNORM) {
            throw new BadCommandException(
                    "the depth target is %s, and a stencil in alpha is tested only beside D16_UNORM".formatted(depth));
        }
    }

    /** A test stays one, even where nothing is left of it but that it keeps the colour out of the bits. */
    private static Stencil narrowed(Stencil test, int bits) {
        int all = (1 << bits) - 1;
        int compareMask = test.compare() == Compare.ALWAYS ? all : test.compareMask() & all;
        return new Stencil(
                test.compare(), test.onFail(), test.onDepthFail(), test.onPass(), compareMask, test.writeMask() & all);
    }

    private static boolean stores(Stencil stencil) {
        return stencil.writeMask() != 0
                && (stencil.onFail() != Stencil.Op.KEEP
                        || stencil.onDepthFail() != Stencil.Op.KEEP
                        || stencil.onPass() != Stencil.Op.KEEP);
    }
}
