package dev.drawbridge.oracle;

import dev.drawbridge.Format;
import dev.drawbridge.IndexType;
import dev.drawbridge.Surface;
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

    /** The last target of each slot, depth at -1. Draws mostly stay with them, so that passes are worth keeping. */
    private final Map<Integer, Surface> targets = new HashMap<>();

    ShadedGenerator(Dice dice, Places places) {
        this.dice = dice;
        this.places = places;
    }

    Draw draw(DrawStyle style, Draw.@Nullable Indices indices, int outputMask) {
        boolean rectangles = style.has(Feature.RECTANGLES);
        int count = indices != null
                ? dice.between(3, MAX_INDICES - 4)
                : dice.percent(2) ? dice.oneOf(0, 270) : dice.between(1, 16);
        Draw.Call call = new Draw.Call(
                dice.oneOf(0, 0, rectangles ? 4 : dice.below(5)),
                rectangles ? 4 : count,
                dice.oneOf(0, 0, 0, 1, 5),
                count < 100 && dice.percent(rectangles ? 60 : 25) ? dice.oneOf(2, 2, 2, 3, 3, 4, 0) : 1,
                dice.below(1000),
                outputMask);
        List<Source> streams = style.streams().stream().map(this::vertices).toList();
        Draw.Outputs outputs = outputs(style);
        Set<Draw.Promise> promises = dice.someOf(Draw.Promise.class, dice.oneOf(0, 50, 80));
        return new Draw(
                style,
                call,
                new Draw.Geometry(streams, rectangles ? null : indices),
                inputs(style, outputs),
                outputs,
                promises);
    }

    private Source vertices(VertexStream stream) {
        if (dice.percent(15)) {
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
            Format format = style.depth().format();
            depth = new Draw.DepthTarget(target(-1, format), depth(format), dice.below(256));
        }
        Extent sums = style.has(Feature.ADDS_TO_STORAGE) ? words(places.address()) : null;
        Box area = new Draw.Outputs(colors, depth, sums, Box.EVERYTHING, Draw.Viewport.PLAIN).area();
        Draw.Viewport viewport = dice.percent(15)
                ? new Draw.Viewport(dice.between(-1, 1), dice.between(-1, 1), dice.percent(50))
                : Draw.Viewport.PLAIN;
        return new Draw.Outputs(colors, depth, sums, places.scissor(area, 30), viewport);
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
                style.has(Feature.VERTEX_UNIFORMS) ? uniforms() : null,
                style.has(Feature.FRAGMENT_UNIFORMS) ? uniforms() : null,
                style.has(Feature.VERTEX_TEXTURE) ? texture(style.textureFormat(), outputs) : null,
                style.has(Feature.FRAGMENT_TEXTURE) ? lookup(texture(style.textureFormat(), outputs)) : null,
                style.has(Feature.READS_STORAGE) ? words(places.address()) : null);
    }

    private Surface texture(Format format, Draw.Outputs outputs) {
        if (dice.percent(50)) {
            return places.surface(format);
        }
        Surface target = dice.pick(outputs.attachments());
        return target.format() == format && dice.percent(70) ? target : places.over(target, format);
    }

    private Draw.Lookup lookup(Surface texture) {
        if (dice.percent(20)) {
            return new Draw.Lookup(texture, 1, 1, 0, 0);
        }
        int stepX = dice.oneOf(1, 1, 0, -1);
        int stepY = dice.oneOf(1, 1, 0, -1);
        return new Draw.Lookup(texture, stepX, stepY, offset(stepX, texture.width()), offset(stepY, texture.height()));
    }

    private int offset(int step, int size) {
        return step > 0 ? dice.between(-size / 2, size / 2) : dice.below(size);
    }

    private Source uniforms() {
        int sizeBytes = dice.percent(65) ? Shaders.UNIFORM_BLOCK_BYTES : dice.between(1, 64);
        return dice.percent(25) ? Source.inline(dice.data(sizeBytes)) : Source.guest(places.address(), sizeBytes);
    }

    private Extent words(long address) {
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
                style.has(ComputeStyle.Feature.UNIFORMS) ? uniforms() : null,
                style.has(ComputeStyle.Feature.TEXTURE) ? places.surface(style.textureFormat()) : null);
    }
}
