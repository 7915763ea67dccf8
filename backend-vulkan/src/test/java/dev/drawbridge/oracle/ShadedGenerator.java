package dev.drawbridge.oracle;

import dev.drawbridge.Format;
import dev.drawbridge.IndexType;
import dev.drawbridge.Surface;
import dev.drawbridge.Texture;
import dev.drawbridge.TextureSource;
import dev.drawbridge.oracle.DrawStyle.Feature;
import dev.drawbridge.oracle.DrawStyle.Target;
import dev.drawbridge.oracle.DrawStyle.VertexStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Makes up draws and dispatches. It does not know whether they are valid; the interpreter says. */
final class ShadedGenerator {
    static final int MAX_INDICES = 20;

    /** More than the highest vertex that a small index, a base vertex and a promise's slack can name together. */
    private static final int INLINE_VERTICES = 32;

    private final Dice dice;
    private final Places places;
    private final TextureGenerator textures;

    /** The last target of each slot, depth at -1. Draws mostly stay with them, so that passes are worth keeping. */
    private final Map<Integer, Surface> targets = new HashMap<>();

    ShadedGenerator(Dice dice, Places places) {
        this.dice = dice;
        this.places = places;
        textures = new TextureGenerator(dice, places);
    }

    Draw draw(DrawStyle style, Draw.@Nullable Indices indices, int outputMask) {
        boolean boxes = style.has(Feature.BOXES);
        int count = indices != null
                ? dice.between(3, MAX_INDICES - 4)
                : dice.percent(2) ? dice.oneOf(0, 270) : dice.between(1, 16);
        Draw.Call call = new Draw.Call(
                dice.oneOf(0, 0, boxes ? 4 : dice.below(5)),
                boxes ? 4 : count,
                dice.oneOf(0, 0, 0, 1, 5),
                count < 100 && dice.percent(boxes ? 60 : 25) ? dice.oneOf(2, 2, 2, 3, 3, 4, 0) : 1,
                dice.below(1000),
                outputMask);
        List<Source> streams =
                style.streams().stream().map(stream -> vertices(stream, 15)).toList();
        Draw.Outputs outputs = outputs(style);
        Set<Draw.Promise> promises = dice.someOf(Draw.Promise.class, dice.oneOf(0, 50, 80));
        return new Draw(
                style,
                call,
                new Draw.Geometry(streams, boxes ? null : indices),
                inputs(style, outputs),
                outputs,
                promises);
    }

    Source vertices(VertexStream stream, int inlinePercent) {
        if (dice.percent(inlinePercent)) {
            return Source.inline(dice.data((INLINE_VERTICES - 1) * stream.strideBytes() + stream.endBytes()));
        }
        int windowBytes = dice.between(4, INLINE_VERTICES) * stream.strideBytes() + stream.endBytes() - dice.below(2);
        return Source.guest(places.address(), dice.percent(15) ? windowBytes : Source.UNBOUNDED);
    }

    /** Returns small indices, with some that have all bits set if they are to restart. */
    Data indexData(IndexType type, boolean restart) {
        ByteBuffer bytes = ByteBuffer.allocate(MAX_INDICES * type.sizeBytes());
        int lowest = dice.oneOf(0, 2, 2, 7);
        for (int i = 0; i < MAX_INDICES; i++) {
            int index = restart && dice.percent(15) ? -1 : lowest + dice.below(12);
            for (int part = 0; part < type.sizeBytes(); part++) {
                bytes.put((byte) (index >> (8 * part)));
            }
        }
        return new Data(bytes.array());
    }

    private Draw.Outputs outputs(DrawStyle style) {
        List<Surface> colors = new ArrayList<>();
        for (Target target : style.targets()) {
            colors.add(target(target.slot(), target.format()));
        }
        Draw.DepthTarget depth = null;
        if (style.depth() != null) {
            Format format = style.depthFormat();
            depth = new Draw.DepthTarget(target(-1, format), depth(format), dice.below(256));
        }
        Extent sums = style.has(Feature.ADDS_TO_STORAGE) ? words(places.address()) : null;
        Surface imageSums = style.has(Feature.ADDS_TO_IMAGE) ? image(Format.R32_UINT) : null;
        Draw.Outputs whole = new Draw.Outputs(colors, depth, sums, imageSums, Box.EVERYTHING, Draw.Viewport.PLAIN);
        return whole.within(places.scissor(whole.area(), 30), viewport(15));
    }

    Draw.Viewport viewport(int movedPercent) {
        return dice.percent(movedPercent)
                ? new Draw.Viewport(dice.between(-1, 1), dice.between(-1, 1), dice.percent(50))
                : Draw.Viewport.PLAIN;
    }

    Surface target(int slot, Format format) {
        Surface last = targets.get(slot);
        return last != null && last.format() == format && (places.isCalm() || dice.percent(70))
                ? last
                : places.surface(format);
    }

    void noteTarget(int slot, Surface surface) {
        targets.put(slot, surface);
        places.noteSurface(surface);
    }

    /** Returns a depth that comes back from a float unchanged, however a GPU does its multiplication. */
    int depth(Format format) {
        int max = Channels.of(format).fields().get(0).max();
        return dice.percent(15) ? dice.oneOf(0, max) : dice.below(Math.min(max, 1 << 22));
    }

    private Draw.Inputs inputs(DrawStyle style, Draw.Outputs outputs) {
        return new Draw.Inputs(
                style.has(Feature.VERTEX_UNIFORMS) ? uniforms(Shaders.uniformBlockBytes(style), 25) : null,
                style.has(Feature.FRAGMENT_UNIFORMS) ? uniforms(Shaders.uniformBlockBytes(style), 25) : null,
                style.has(Feature.VERTEX_TEXTURE) ? texture(style, outputs) : null,
                style.has(Feature.FRAGMENT_TEXTURE) ? lookup(texture(style, outputs)) : null,
                style.has(Feature.READS_STORAGE) ? words(places.address()) : null,
                style.has(Feature.READS_IMAGE) ? image(BoundImage.formatLike(style.textureFormat())) : null);
    }

    private Surface image(Format format) {
        Surface image = places.surface(format);
        places.noteSurface(image);
        return image;
    }

    TextureSource texture(Format format, int surfacePercent) {
        if (!format.hasDepth() && !dice.percent(surfacePercent)) {
            return textures.texture(format);
        }
        Surface surface = places.surface(format);
        boolean overlaps = !format.hasDepth() && dice.percent(5);
        return overlaps ? surface.withPitch(dice.between(1, surface.width() * format.texelBytes())) : surface;
    }

    private TextureSource texture(DrawStyle style, Draw.Outputs outputs) {
        Format format = style.textureFormat();
        if (style.textureKind() != Texture.Kind.FLAT) {
            long address = dice.percent(30) ? dice.pick(outputs.attachments()).address() : places.address();
            return textures.ofKind(style.textureKind(), format, address);
        }
        if (dice.percent(55)) {
            return texture(format, 55);
        }
        Surface target = dice.pick(outputs.attachments());
        return target.format() == format && dice.percent(70) ? target : places.over(target, format);
    }

    Draw.Lookup lookup(TextureSource texture) {
        if (dice.percent(20)) {
            return new Draw.Lookup(texture, 1, 1, 0, 0);
        }
        int stepX = dice.oneOf(1, 1, 0, -1);
        int stepY = dice.oneOf(1, 1, 0, -1);
        Box size = Box.of(texture);
        return new Draw.Lookup(texture, stepX, stepY, offset(stepX, size.width()), offset(stepY, size.height()));
    }

    private int offset(int step, int size) {
        return step > 0 ? dice.between(-size / 2, size / 2) : dice.below(size);
    }

    Source uniforms(int blockBytes, int inlinePercent) {
        int sizeBytes = dice.percent(65) ? blockBytes : dice.between(1, 2 * blockBytes);
        return dice.percent(inlinePercent)
                ? Source.inline(dice.data(sizeBytes))
                : Source.guest(places.address(), sizeBytes).swapped(places.swap());
    }

    Extent words(long address) {
        return new Extent(address, 4 * dice.between(1, 24) + dice.oneOf(0, 0, 0, 0, 1, 3));
    }

    Dispatch dispatch(ComputeStyle style, Extent results, int outputMask) {
        boolean interleaved = dice.percent(40);
        Dispatch.Call call = new Dispatch.Call(
                dice.between(1, 5),
                dice.oneOf(1, 1, 2),
                interleaved ? dice.oneOf(2, 3, 4) : 1,
                dice.below(2),
                dice.below(1000),
                outputMask);
        LongSupplier nearResults = () -> dice.percent(interleaved ? 70 : 20)
                ? results.address() + dice.oneOf(0, 0, 4, 4, 5, 8, 16, -4, -16)
                : places.address();
        return new Dispatch(
                style,
                call,
                dice.percent(85) ? Dispatch.Binding.STORAGE : dice.pick(Dispatch.Binding.class),
                results,
                style.has(ComputeStyle.Feature.SECOND_OUTPUT)
                        ? new Extent(nearResults.getAsLong(), 4 * dice.between(1, 24))
                        : null,
                style.has(ComputeStyle.Feature.READS_STORAGE) ? words(nearResults.getAsLong()) : null,
                style.has(ComputeStyle.Feature.UNIFORMS) ? uniforms(Shaders.UNIFORM_BLOCK_BYTES, 25) : null,
                style.has(ComputeStyle.Feature.TEXTURE) ? texture(style.textureFormat(), 55) : null,
                style.has(ComputeStyle.Feature.READS_IMAGE) ? image(style.imageFormat()) : null,
                style.has(ComputeStyle.Feature.REWRITES_IMAGE) ? image(style.imageFormat()) : null);
    }
}
