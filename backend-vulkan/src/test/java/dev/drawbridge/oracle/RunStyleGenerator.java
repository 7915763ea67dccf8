package dev.drawbridge.oracle;

import dev.drawbridge.Format;
import dev.drawbridge.LogicOp;
import dev.drawbridge.Primitive;
import dev.drawbridge.oracle.DrawStyle.Attribute;
import dev.drawbridge.oracle.DrawStyle.Depth;
import dev.drawbridge.oracle.DrawStyle.Feature;
import dev.drawbridge.oracle.DrawStyle.Target;
import dev.drawbridge.oracle.DrawStyle.VertexStream;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Makes up the styles of a setup's runs: a few programs that suit the same targets and textures, each in a few states. */
final class RunStyleGenerator {
    private static final List<Primitive> POLYGONS =
            List.of(Primitive.TRIANGLES, Primitive.TRIANGLE_STRIP, Primitive.TRIANGLE_FAN, Primitive.QUADS);

    /** What a state can differ in without another shader. */
    private enum Difference {
        LAYOUT,
        BLEND,
        DEPTH,
        LOGIC_OP,
        CULLING,
        PRIMITIVE
    }

    private final Dice dice;
    private final StyleGenerator parts;
    private final Format textureFormat;
    private int nextId = 100;
    private int differences;

    RunStyleGenerator(Dice dice, StyleGenerator parts) {
        this.dice = dice;
        this.parts = parts;
        textureFormat = dice.percent(60) ? parts.mainFormat : dice.percent(50) ? Format.RGBA8_UNORM : parts.otherFormat;
    }

    /** Returns the styles of each program. */
    List<List<DrawStyle>> styles() {
        Feature oneBlock = dice.percent(50) ? Feature.VERTEX_UNIFORMS : Feature.FRAGMENT_UNIFORMS;
        Set<Feature> plainest = EnumSet.of(Feature.NO_PUSH_CONSTANTS, Feature.FRAGMENT_TEXTURE, oneBlock);
        Set<Feature> richer = EnumSet.of(
                Feature.VERTEX_UNIFORMS,
                Feature.FRAGMENT_UNIFORMS,
                Feature.LARGE_UNIFORMS,
                Feature.FRAGMENT_TEXTURE,
                Feature.ALL_LEVELS);
        Set<Feature> any = dice.someOf(Feature.class, 25);
        // A run keeps its textures from one program to the next.
        any.removeAll(DrawStyle.TEXTURE_KINDS);
        any.remove(Feature.NO_PUSH_CONSTANTS);
        VertexStream stream = parts.mesh(true);
        return List.of(
                states(4, style(Primitive.TRIANGLES, plainest, List.of(stream), false)),
                states(
                        3,
                        style(
                                dice.pick(POLYGONS),
                                richer,
                                List.of(stream, parts.stream(dice.percent(30), dice.percent(80))),
                                false)),
                states(2, style(parts.primitive(), any, List.of(parts.stream(false, true)), dice.percent(50))));
    }

    private DrawStyle style(Primitive primitive, Set<Feature> features, List<VertexStream> streams, boolean ownPixel) {
        List<Target> targets = List.of(new Target(0, parts.mainFormat, 15, false, ownPixel));
        return parts.fitted(new DrawStyle(
                nextId++,
                primitive,
                features,
                streams,
                textureFormat,
                targets,
                parts.depthFormat,
                null,
                LogicOp.COPY,
                parts.alphaStencil(targets)));
    }

    /** Each state differs from an earlier one in one thing, and those take turns so that a setup has them all. */
    private List<DrawStyle> states(int count, DrawStyle first) {
        List<DrawStyle> states = new ArrayList<>(List.of(first));
        while (states.size() < count) {
            states.add(varied(dice.pick(states), Difference.values()[differences++ % Difference.values().length]));
        }
        return states;
    }

    private DrawStyle varied(DrawStyle style, Difference difference) {
        Primitive primitive = style.primitive();
        Set<Feature> features = EnumSet.copyOf(style.features());
        List<VertexStream> streams = style.streams();
        Target target = style.targets().get(0);
        Depth depth = style.depth();
        LogicOp logicOp = style.logicOp();
        switch (difference) {
            case LAYOUT -> streams = streams.stream().map(this::moved).toList();
            case BLEND -> target = parts.target(0, target.format(), target.readsOwnPixel(), 100);
            case DEPTH -> depth = parts.depth();
            case LOGIC_OP -> logicOp = parts.logicOp();
            case CULLING -> {
                features.add(Feature.CULLS_BACK);
                depth = parts.depth();
            }
            case PRIMITIVE -> {
                boolean free = POLYGONS.contains(primitive) && !style.has(Feature.BOXES);
                primitive = free ? dice.pick(POLYGONS) : primitive;
                streams = streams.stream().map(this::moved).toList();
            }
        }
        return new DrawStyle(
                nextId++,
                primitive,
                features,
                streams,
                textureFormat,
                List.of(target),
                parts.depthFormat,
                depth,
                logicOp,
                parts.alphaStencil(List.of(target)));
    }

    /** Keeps the formats, and changes the offsets, the stride or both. */
    private VertexStream moved(VertexStream stream) {
        int shiftBytes = dice.oneOf(0, 4, 4, 8);
        List<Attribute> attributes = stream.attributes().stream()
                .map(attribute ->
                        new Attribute(attribute.offsetBytes() + shiftBytes, attribute.format(), attribute.swap()))
                .toList();
        int strideBytes = stream.strideBytes() + (shiftBytes == 0 ? 4 : dice.oneOf(0, shiftBytes));
        return new VertexStream(strideBytes, stream.perInstance(), attributes);
    }
}
