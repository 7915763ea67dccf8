package dev.drawbridge.oracle;

import dev.drawbridge.ByteSwap;
import dev.drawbridge.Compare;
import dev.drawbridge.Format;
import dev.drawbridge.LogicOp;
import dev.drawbridge.Primitive;
import dev.drawbridge.Stencil;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.oracle.DrawStyle.Attribute;
import dev.drawbridge.oracle.DrawStyle.Depth;
import dev.drawbridge.oracle.DrawStyle.Feature;
import dev.drawbridge.oracle.DrawStyle.Target;
import dev.drawbridge.oracle.DrawStyle.VertexStream;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes up the styles of one setup. They share few formats, so that they meet in surfaces and passes. */
final class StyleGenerator {
    private static final List<Format> COLOR_FORMATS = Channels.TEXELS.keySet().stream()
            .filter(format -> !format.hasDepth())
            .toList();
    private static final Set<Format> ADDS_EXACTLY =
            Set.of(Format.R8_UNORM, Format.RG8_UNORM, Format.RGBA8_UNORM, Format.BGRA8_UNORM);

    static final List<Format> STENCILLED_FORMATS = List.of(
            Format.RGBA8_UNORM, Format.BGRA8_UNORM, Format.B5G5R5A1_UNORM, Format.RGB10A2_UNORM, Format.R16_UINT);

    private static final List<VertexFormat> CORNER_FORMATS = Channels.ATTRIBUTES.keySet().stream()
            .filter(format -> format != VertexFormat.UNORM8_BGRA
                    && Channels.ATTRIBUTES.get(format).fields().size() > 1)
            .toList();

    /** Every setup has one style for each role; all else about it is left to chance. */
    private enum Role {
        PLAIN,
        TEXTURED,
        OWN_PIXEL,
        OWN_PIXEL_AND_TEXTURE,
        DEPTH,
        TWO_TARGETS,
        STORAGE,
        /** Two-corner rectangles, with a logic op. */
        SPRITES,
        ANYTHING
    }

    private final Dice dice;
    private final boolean scaled;
    final Format mainFormat;
    final Format otherFormat;
    final Format depthFormat;

    /** How many bits of the main format most draws take as their stencil; 0 in most setups. */
    private final int alphaStencilBits;

    /** Takes the format that is to have a stencil in alpha, if any. */
    StyleGenerator(Dice dice, boolean scaled, @Nullable Format stencilled) {
        this.dice = dice;
        this.scaled = scaled;
        mainFormat = stencilled != null ? stencilled : dice.pick(COLOR_FORMATS);
        otherFormat = dice.pick(COLOR_FORMATS);
        depthFormat = stencilled != null
                ? Format.D16_UNORM
                : dice.pick(List.of(Format.D16_UNORM, Format.D24_S8, Format.S8_D24));
        alphaStencilBits = stencilled == null
                ? 0
                : stencilled == Format.R16_UINT
                        ? dice.oneOf(4, 4, 1)
                        : Channels.of(stencilled).fields().get(3).bits();
    }

    List<DrawStyle> drawStyles() {
        List<DrawStyle> styles = new ArrayList<>();
        for (Role role : Role.values()) {
            styles.add(drawStyle(styles.size(), role));
        }
        return styles;
    }

    List<ComputeStyle> computeStyles() {
        Set<ComputeStyle.Feature> overlapping =
                EnumSet.of(ComputeStyle.Feature.READS_STORAGE, ComputeStyle.Feature.SECOND_OUTPUT);
        Set<ComputeStyle.Feature> withImage = dice.someOf(ComputeStyle.Feature.class, 25);
        withImage.add(ComputeStyle.Feature.REWRITES_IMAGE);
        return List.of(
                new ComputeStyle(0, overlapping, mainFormat),
                new ComputeStyle(1, withImage, mainFormat),
                new ComputeStyle(2, dice.someOf(ComputeStyle.Feature.class, 60), textureFormat()));
    }

    private DrawStyle drawStyle(int id, Role role) {
        List<VertexStream> streams = new ArrayList<>();
        for (int count = role == Role.PLAIN ? 1 : dice.oneOf(0, 1, 1, 1, 2, 2); streams.size() < count; ) {
            streams.add(stream(!streams.isEmpty() && dice.percent(50), dice.percent(65)));
        }
        boolean oftenTests = role == Role.ANYTHING || role == Role.OWN_PIXEL || alphaStencilBits != 0;
        Depth depth = role == Role.DEPTH || (role != Role.PLAIN && dice.percent(oftenTests ? 50 : 8)) ? depth() : null;
        boolean combines = role == Role.SPRITES ? dice.percent(70) : role != Role.PLAIN && dice.percent(10);
        Primitive primitive = role == Role.SPRITES ? Primitive.RECTANGLES : primitive();
        Set<Feature> features = features(role);
        Format textures = role == Role.TEXTURED || role == Role.OWN_PIXEL_AND_TEXTURE ? mainFormat : textureFormat();
        List<Target> targets = targets(role, depth);
        return fitted(new DrawStyle(
                id,
                primitive,
                features,
                streams,
                textures,
                targets,
                depth == null ? null : depthFormat,
                depth,
                combines ? logicOp() : LogicOp.COPY,
                alphaStencil(targets)));
    }

    /** Changes in a style what cannot go together, or would not stay exact under the render scale. */
    DrawStyle fitted(DrawStyle style) {
        Primitive primitive = style.primitive();
        Set<Feature> features = EnumSet.noneOf(Feature.class);
        features.addAll(style.features());
        List<VertexStream> streams = new ArrayList<>(style.streams());
        if (scaled) {
            features.add(Feature.BOXES);
            features.removeAll(List.of(Feature.ADDS_TO_STORAGE, Feature.ADDS_TO_IMAGE, Feature.ALL_LEVELS));
        }
        if (features.contains(Feature.NO_PUSH_CONSTANTS)) {
            features.removeAll(List.of(Feature.READS_STORAGE, Feature.ADDS_TO_STORAGE));
        }
        if (style.drawsRectangles()) {
            features.remove(Feature.BOXES);
            streams = Stream.concat(
                            Stream.of(cornerStream()),
                            streams.stream().skip(features.contains(Feature.SEES_BOTH_VERTICES) ? streams.size() : 1))
                    .toList();
        } else if (features.contains(Feature.BOXES)) {
            primitive = dice.percent(50) ? Primitive.QUADS : Primitive.TRIANGLE_FAN;
            streams.replaceAll(stream -> new VertexStream(stream.strideBytes(), true, stream.attributes()));
        }
        if (streams.isEmpty() || streams.get(0).strideBytes() == 0) {
            features.add(Feature.VERTEX_AND_INSTANCE_INDEX);
        }
        return new DrawStyle(
                style.id(),
                primitive,
                features,
                streams,
                style.textureFormat(),
                style.targets(),
                style.depthFormat(),
                style.depth(),
                style.logicOp(),
                style.alphaStencil());
    }

    Primitive primitive() {
        return dice.percent(25) ? Primitive.POINTS : dice.pick(Primitive.class);
    }

    /** Favours those that keep a trace of both colours. */
    LogicOp logicOp() {
        return dice.percent(50) ? dice.pick(List.of(LogicOp.XOR, LogicOp.EQUIVALENT)) : dice.pick(LogicOp.class);
    }

    private Set<Feature> features(Role role) {
        Set<Feature> features = dice.someOf(Feature.class, role == Role.PLAIN ? 0 : role == Role.ANYTHING ? 40 : 10);
        features.removeAll(DrawStyle.TEXTURE_KINDS);
        Feature kind =
                switch (role) {
                    case DEPTH -> Feature.LINES;
                    case TWO_TARGETS -> Feature.VOLUMES;
                    case STORAGE -> Feature.TEXEL_BUFFERS;
                    case ANYTHING -> dice.percent(40) ? dice.pick(DrawStyle.TEXTURE_KINDS) : null;
                    default -> null;
                };
        if (kind != null) {
            features.add(kind);
            features.add(dice.percent(50) ? Feature.VERTEX_TEXTURE : Feature.FRAGMENT_TEXTURE);
        }
        if (dice.percent(45)) {
            features.add(Feature.VERTEX_AND_INSTANCE_INDEX);
        }
        if (dice.percent(35)) {
            features.add(dice.percent(50) ? Feature.VERTEX_UNIFORMS : Feature.FRAGMENT_UNIFORMS);
        }
        if (role == Role.OWN_PIXEL && dice.percent(40)) {
            features.add(dice.percent(50) ? Feature.CULLS_BACK : Feature.DISCARDS);
        }
        if (role == Role.TEXTURED || role == Role.OWN_PIXEL_AND_TEXTURE) {
            features.add(Feature.FRAGMENT_TEXTURE);
        }
        if (dice.percent(30)) {
            features.add(Feature.ALL_LEVELS);
        }
        if (dice.percent(25)) {
            features.add(Feature.LAST_PROVOKES);
        }
        if (dice.percent(50)) {
            features.add(Feature.SEES_BOTH_VERTICES);
        }
        if (dice.percent(35)) {
            features.add(Feature.READS_OWN_DEPTH);
        }
        if (role == Role.STORAGE) {
            features.remove(Feature.NO_PUSH_CONSTANTS);
            features.add(scaled || dice.percent(40) ? Feature.READS_IMAGE : Feature.ADDS_TO_IMAGE);
            features.add(scaled || dice.percent(40) ? Feature.READS_STORAGE : Feature.ADDS_TO_STORAGE);
        }
        return features;
    }

    private VertexStream cornerStream() {
        Attribute corner = new Attribute(dice.oneOf(0, 0, 4, 1), dice.pick(CORNER_FORMATS), swap(25));
        Attribute flat = new Attribute(corner.endBytes(), dice.pick(List.copyOf(Channels.ATTRIBUTES.keySet())));
        return new VertexStream(flat.endBytes() + dice.below(4), false, List.of(corner, flat));
    }

    private ByteSwap swap(int percent) {
        return dice.percent(percent) ? Layouts.anySwap(dice) : ByteSwap.NONE;
    }

    VertexStream stream(boolean perInstance, boolean aligned) {
        VertexStream stream = mesh(aligned);
        return new VertexStream(dice.percent(8) ? 0 : stream.strideBytes(), perInstance, stream.attributes());
    }

    /** Returns a stream that has an element for each vertex. */
    VertexStream mesh(boolean aligned) {
        List<Attribute> attributes = new ArrayList<>();
        int end = 0;
        for (int i = dice.between(1, 2); i > 0; i--) {
            int offset = aligned ? ((end + 3) & -4) + dice.oneOf(0, 0, 0, 4) : end + dice.below(3);
            Attribute attribute = new Attribute(offset, dice.pick(List.copyOf(Channels.ATTRIBUTES.keySet())), swap(12));
            attributes.add(attribute);
            end = attribute.endBytes();
        }
        int strideBytes =
                aligned ? ((end + 3) & -4) + dice.oneOf(0, 0, 4) : dice.oneOf(end, end + 1, end + 3, 2, 6, 69);
        return new VertexStream(strideBytes, false, attributes);
    }

    private List<Target> targets(Role role, @Nullable Depth depth) {
        boolean ownPixel = role == Role.OWN_PIXEL || role == Role.OWN_PIXEL_AND_TEXTURE;
        if (role == Role.TWO_TARGETS || (ownPixel && dice.percent(15))) {
            return List.of(
                    target(0, mainFormat, ownPixel || dice.percent(20)), target(1, otherFormat, dice.percent(30)));
        }
        if (role != Role.ANYTHING) {
            return List.of(target(0, mainFormat, ownPixel));
        }
        boolean depthOnly = depth != null && depth.writes() && dice.percent(40);
        return depthOnly ? List.of() : List.of(target(dice.below(2), otherFormat, dice.percent(30)));
    }

    private Target target(int slot, Format format, boolean readsOwnPixel) {
        return target(slot, format, readsOwnPixel, 20);
    }

    /** The chance is that of a write mask, and again that of blending. */
    Target target(int slot, Format format, boolean readsOwnPixel, int percent) {
        int someChannel = 1 << dice.below(Channels.of(format).fields().size());
        int writeMask = dice.percent(percent) ? dice.below(16) | someChannel : 15;
        return new Target(
                slot, format, writeMask, ADDS_EXACTLY.contains(format) && dice.percent(percent), readsOwnPixel);
    }

    Depth depth() {
        Compare compare = dice.pick(List.of(
                Compare.LESS, Compare.LESS_OR_EQUAL, Compare.GREATER_OR_EQUAL, Compare.NOT_EQUAL, Compare.ALWAYS));
        Stencil stencil = Stencil.OFF;
        if (depthFormat.hasStencil() && dice.percent(65)) {
            Compare test =
                    dice.pick(List.of(Compare.ALWAYS, Compare.NOT_EQUAL, Compare.LESS_OR_EQUAL, Compare.GREATER));
            Stencil.Op onPass = dice.pick(List.of(Stencil.Op.REPLACE, Stencil.Op.INCREMENT_WRAP, Stencil.Op.INVERT));
            stencil = new Stencil(
                    test,
                    dice.pick(Stencil.Op.class),
                    dice.pick(Stencil.Op.class),
                    onPass,
                    dice.oneOf(0xFF, 0x03),
                    dice.oneOf(0xFF, 0xFF, 0x0F));
        }
        return new Depth(compare, compare == Compare.ALWAYS || dice.percent(75), stencil);
    }

    /** Leaves it on for most draws that do not test it, as an emulator should. */
    DrawStyle.AlphaStencil alphaStencil(List<Target> targets) {
        if (alphaStencilBits == 0 || dice.percent(8)) {
            return DrawStyle.AlphaStencil.NONE;
        }
        Target first = targets.isEmpty() ? null : targets.get(0);
        boolean fits =
                first != null && first.slot() == 0 && first.format() == mainFormat && (first.writeMask() & 7) != 0;
        if (!fits || dice.percent(25)) {
            return new DrawStyle.AlphaStencil(alphaStencilBits, Stencil.OFF);
        }
        boolean onlySets = dice.percent(30);
        // One draw cannot clamp both ways and wrap upwards too.
        List<Stencil.Op> ops = onlySets
                ? List.of(Stencil.Op.KEEP, Stencil.Op.ZERO, Stencil.Op.REPLACE, Stencil.Op.REPLACE)
                : dice.percent(40)
                        ? List.of(
                                Stencil.Op.INCREMENT_CLAMP,
                                Stencil.Op.DECREMENT_CLAMP,
                                dice.pick(List.of(Stencil.Op.INVERT, Stencil.Op.REPLACE, Stencil.Op.DECREMENT_WRAP)))
                        : Stream.of(Stencil.Op.values())
                                .filter(op -> op != Stencil.Op.DECREMENT_CLAMP)
                                .toList();
        Compare test = onlySets
                ? Compare.ALWAYS
                : dice.pick(List.of(
                        Compare.ALWAYS, Compare.NOT_EQUAL, Compare.LESS_OR_EQUAL, Compare.GREATER, Compare.EQUAL));
        return new DrawStyle.AlphaStencil(
                alphaStencilBits,
                new Stencil(
                        test,
                        dice.pick(ops),
                        dice.pick(ops),
                        dice.pick(ops),
                        dice.oneOf(0xFF, 0x03),
                        dice.oneOf(0xFF, 0xFF, 0xFF, 0x35)));
    }

    /** A float holds too little of 24-bit depth for a shader to read it exactly. */
    private Format textureFormat() {
        return dice.pick(List.of(
                mainFormat,
                otherFormat,
                dice.percent(50) ? Format.RGBA8_UNORM : dice.pick(COLOR_FORMATS),
                depthFormat.hasStencil() ? otherFormat : depthFormat));
    }
}
