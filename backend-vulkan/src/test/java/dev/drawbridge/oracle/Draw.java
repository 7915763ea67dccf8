package dev.drawbridge.oracle;

import dev.drawbridge.Access;
import dev.drawbridge.IndexType;
import dev.drawbridge.Surface;
import dev.drawbridge.TextureSource;
import dev.drawbridge.oracle.DrawStyle.Feature;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A draw with all that it binds. What its style has no use for is null. */
record Draw(DrawStyle style, Call call, Geometry geometry, Inputs inputs, Outputs outputs, Set<Promise> promises)
        implements Step.Command {

    /** The promises to make, where they are true. Their values come from the interpreter. */
    enum Promise {
        BOUNDS,
        PRIMITIVE_BOUNDS,
        NO_OVERLAP,
        READS_WITHIN,
        VERTEX_RANGE,
        /** Widens the vertex range. */
        SLACK
    }

    /** The salt starts the hash, and the mask is applied to each channel written. */
    record Call(int first, int count, int firstInstance, int instances, int salt, int outputMask) {
        static final int ALL_BITS = -1;
    }

    record Indices(IndexType type, Source source, int baseVertex, boolean restart) {}

    record Geometry(List<Source> streams, @Nullable Indices indices) {}

    /** A fragment reads the texel at its own position times the step plus the offset. */
    record Lookup(TextureSource texture, int stepX, int stepY, int offsetX, int offsetY) {
        @Override
        public String toString() {
            return "%s, step (%d, %d), offset (%d, %d)"
                    .formatted(Script.describe(texture), stepX, stepY, offsetX, offsetY);
        }
    }

    record Inputs(
            @Nullable Source vertexUniforms,
            @Nullable Source fragmentUniforms,
            @Nullable TextureSource vertexTexture,
            @Nullable Lookup lookup,
            @Nullable Extent storage,
            @Nullable Surface image) {}

    record DepthTarget(Surface surface, int depth, int stencilReference) {}

    /** Moves positions by whole pixels, after mirroring them within the targets' height if it is flipped. */
    record Viewport(int shiftX, int shiftY, boolean flipped) {
        static final Viewport PLAIN = new Viewport(0, 0, false);
    }

    record Outputs(
            List<Surface> colors,
            @Nullable DepthTarget depth,
            @Nullable Extent sums,
            @Nullable Surface imageSums,
            Box scissor,
            Viewport viewport) {
        List<Surface> attachments() {
            return depth == null
                    ? colors
                    : Stream.concat(colors.stream(), Stream.of(depth.surface())).toList();
        }

        Outputs within(Box otherScissor, Viewport otherViewport) {
            return new Outputs(colors, depth, sums, imageSums, otherScissor, otherViewport);
        }

        /** Returns the area that all targets share. */
        Box area() {
            return attachments().stream().map(Box::of).reduce(Box.EVERYTHING, Box::intersect);
        }
    }

    /** A style without push constants has no salt, mask or look-up of its own. */
    Draw {
        if (style.has(Feature.NO_PUSH_CONSTANTS)) {
            call = new Call(call.first, call.count, call.firstInstance, call.instances, 0, Call.ALL_BITS);
            Lookup lookup = inputs.lookup == null ? null : new Lookup(inputs.lookup.texture, 1, 1, 0, 0);
            inputs = new Inputs(
                    inputs.vertexUniforms,
                    inputs.fragmentUniforms,
                    inputs.vertexTexture,
                    lookup,
                    inputs.storage,
                    inputs.image);
        }
    }

    /** Returns the area over which the vertex shader spreads its positions. */
    Box spread() {
        return style.has(Feature.NO_PUSH_CONSTANTS) ? Shaders.FIXED_SPREAD : outputs.area();
    }

    int stencilReference() {
        return outputs.depth != null ? outputs.depth.stencilReference : Shaders.mix(call.salt, call.count) & 0xFF;
    }

    @Override
    public void interpret(Effect effect) {
        new DrawInterpreter(this, effect).run();
    }

    void bind(Guest guest, Effect effect) {
        guest.state.style(style);
        bindGeometry(guest.state);
        bindInputs(guest.state);
        bindOutputs(guest.state);
        if (!style.has(Feature.NO_PUSH_CONSTANTS)) {
            guest.state.pushConstants(constants());
        }
        effect.promises.forEach(promise -> promise.accept(guest.recorder.promise()));
    }

    @Override
    public void record(Guest guest, Effect effect) {
        bind(guest, effect);
        if (geometry.indices == null) {
            guest.recorder.draw(style.primitive(), call.first, call.count, call.firstInstance, call.instances);
        } else {
            guest.recorder.drawIndexed(
                    style.primitive(),
                    call.first,
                    call.count,
                    geometry.indices.baseVertex,
                    call.firstInstance,
                    call.instances);
        }
    }

    private void bindGeometry(BoundState state) {
        for (int stream = 0; stream < geometry.streams.size(); stream++) {
            state.vertices(
                    stream,
                    geometry.streams.get(stream),
                    style.streams().get(stream).strideBytes());
        }
        if (geometry.indices != null) {
            state.indices(geometry.indices.type, geometry.indices.source, geometry.indices.restart);
        }
    }

    private void bindInputs(BoundState state) {
        state.uniforms(0, inputs.vertexUniforms);
        state.uniforms(1, inputs.fragmentUniforms);
        state.texture(0, inputs.lookup == null ? null : inputs.lookup.texture);
        state.texture(1, inputs.vertexTexture);
        state.storage(0, inputs.storage, Access.READ);
        state.image(0, inputs.image, Access.READ);
    }

    private void bindOutputs(BoundState state) {
        for (int i = 0; i < outputs.colors.size(); i++) {
            state.colorTarget(style.targets().get(i).slot(), outputs.colors.get(i));
        }
        if (outputs.depth != null) {
            state.depthTarget(outputs.depth.surface);
        }
        if (outputs.depth != null || style.alphaStencil().isTested()) {
            state.stencilReference(stencilReference());
        }
        state.unbindTargetsSmallerThan(outputs.area());
        state.storage(1, outputs.sums, Access.READ_WRITE);
        state.image(1, outputs.imageSums, Access.READ_WRITE);
        state.scissor(outputs.scissor);
        // The shader maps pixels -8 to 24 to clip space, so that nothing is clipped and every step is exact.
        Viewport viewport = outputs.viewport;
        int top = viewport.flipped ? outputs.area().height() + 8 : -8;
        state.viewport(viewport.shiftX - 8, viewport.shiftY + top, 32, viewport.flipped ? -32 : 32);
    }

    private List<Integer> constants() {
        Lookup lookup = inputs.lookup;
        List<Integer> words =
                new ArrayList<>(List.of(outputs.area().width(), outputs.area().height()));
        words.addAll(
                lookup == null
                        ? List.of(0, 0, 0, 0)
                        : List.of(lookup.stepX, lookup.stepY, lookup.offsetX, lookup.offsetY));
        DepthTarget target = outputs.depth;
        double depth = target == null ? 0 : Channels.of(target.surface.format()).asNumber(0, target.depth);
        words.addAll(List.of(call.salt, call.outputMask, Float.floatToIntBits((float) depth)));
        words.add(inputs.storage == null ? 0 : inputs.storage.sizeBytes() / 4);
        words.add(outputs.sums == null ? 0 : outputs.sums.sizeBytes() / 4);
        return words;
    }

    Draw withCall(Call other) {
        return new Draw(style, other, geometry, inputs, outputs, promises);
    }

    Draw withSalt(int salt) {
        return withCall(new Call(call.first, call.count, call.firstInstance, call.instances, salt, call.outputMask));
    }

    /** Narrows the scissor, and makes every promise that is true. */
    Draw confinedTo(Box scissor) {
        Outputs confined = outputs.within(scissor, outputs.viewport);
        return new Draw(style, call, geometry, inputs, confined, EnumSet.allOf(Promise.class));
    }

    @Override
    public List<Step> simpler() {
        List<Step> plainer = new ArrayList<>();
        for (Promise dropped : promises) {
            Set<Promise> fewer = EnumSet.copyOf(promises);
            fewer.remove(dropped);
            plainer.add(new Draw(style, call, geometry, inputs, outputs, fewer));
        }
        Outputs unconfined = outputs.within(Box.EVERYTHING, Viewport.PLAIN);
        if (!unconfined.equals(outputs)) {
            plainer.add(new Draw(style, call, geometry, inputs, unconfined, promises));
        }
        if (call.instances > 1) {
            plainer.add(withCall(new Call(
                    call.first, call.count, call.firstInstance, call.instances - 1, call.salt, call.outputMask)));
        }
        if (call.count > 1 && !style.has(Feature.BOXES)) {
            for (int count : new int[] {call.count / 2, call.count - 1}) {
                plainer.add(withCall(
                        new Call(call.first, count, call.firstInstance, call.instances, call.salt, call.outputMask)));
            }
        }
        return plainer;
    }

    @Override
    public String toString() {
        return Script.withoutNulls("draw style %d, %s, promises %s%n        %s%n        %s%n        %s"
                .formatted(style.id(), call, promises, geometry, inputs, outputs));
    }
}
