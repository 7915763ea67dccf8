package dev.drawbridge.plan;

import dev.drawbridge.Counter;
import dev.drawbridge.IndexType;
import dev.drawbridge.Sampler;
import dev.drawbridge.spi.Bindings;
import dev.drawbridge.spi.BufferBinding;
import dev.drawbridge.spi.DynamicState;
import dev.drawbridge.spi.Limits;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.Encoder;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes bindings and draw state to one stream, leaving out what the encoder will already have. */
final class StateWriter {
    /** The pipeline, the dynamic state and the scissor. */
    private static final int STATE_OF_EVERY_DRAW = 3;

    /** A buffer binding as last written. */
    private static final class Bound {
        @Nullable
        Buffer buffer;

        long offset;
        long bytes;
    }

    private final OpStream stream;
    private final int scale;
    private final boolean dropsRedundant;
    private final boolean renumbers;
    private final DrawWriter draws;
    private final Tally tally;

    /** Each mask has a bit for the slots whose last value still holds. */
    private int knownUniforms;

    private int knownStorage;
    private int knownStreams;
    private int knownTextures;
    private int knownSnapshots;
    private int knownImages;

    private final Bound[] uniforms = bounds(Limits.UNIFORM_SLOTS);
    private final Bound[] storage = bounds(Limits.STORAGE_SLOTS);
    private final Bound[] streams = bounds(Limits.VERTEX_STREAMS);
    private final Image[] textures = new Image[Limits.TEXTURE_SLOTS];
    private final Sampler[] samplers = new Sampler[Limits.TEXTURE_SLOTS];
    private final Image[] images = new Image[Limits.IMAGE_SLOTS];
    private final Image[] snapshots = new Image[Limits.COLOR_SLOTS];

    private @Nullable PassPipelines pipelines;
    private @Nullable Buffer indexBuffer;
    private @Nullable IndexType indexType;
    private int pushConstantPairs;
    private long pushConstantsVersion;
    private @Nullable BufferBinding pushedUniforms;
    private long dynamicVersion;
    private long scissor;
    private int dropped;

    StateWriter(OpStream stream, Paths paths, Tally tally) {
        this.stream = stream;
        this.scale = paths.renderScale;
        this.dropsRedundant = paths.dropsRedundantState;
        this.renumbers = paths.mergesDraws;
        this.tally = tally;
        draws = new DrawWriter(stream, paths.mergesDraws, tally);
        forget();
    }

    private static Bound[] bounds(int slots) {
        Bound[] bounds = new Bound[slots];
        Arrays.setAll(bounds, slot -> new Bound());
        return bounds;
    }

    /** The encoder's state is gone. */
    void forget() {
        knownUniforms = 0;
        knownStorage = 0;
        knownStreams = 0;
        knownTextures = 0;
        knownSnapshots = 0;
        knownImages = 0;
        draws.forget();
        pipelines = null;
        indexBuffer = null;
        pushConstantPairs = 0;
        dynamicVersion = -1;
        scissor = Rects.EMPTY;
    }

    void draw(DrawCall call, SampleCounts counts) {
        if (!dropsRedundant) {
            forget();
        }
        dropped = 0;
        if (changed(pipelines != call.pipelines())) {
            pipelines = call.pipelines();
            stream.op(Op.GRAPHICS_PIPELINE, 0).reference(pipelines);
        }
        inputs(call.inputs);

        knownSnapshots |=
                images(Op.OWN_PIXEL_SNAPSHOT, call.ownPixelImages, call.ownPixelImageMask, snapshots, knownSnapshots);
        if (changed(dynamicVersion != call.dynamic.version)) {
            dynamicState(call.dynamic, call.area);
        }
        if (changed(scissor != call.scissor)) {
            scissor = call.scissor;
            rect(stream.op(Op.SCISSOR, 0), scissor, scale);
        }
        // Lavapipe 22.3 crashes on a query that begins before any pipeline is bound.
        counts.countFor(call.occlusionQuery);
        geometry(call);
    }

    /** Writes a draw whose pipeline, images and dynamic state are known to be the last one's. */
    void repeat(DrawCall call, SampleCounts counts) {
        if (dropsRedundant) {
            dropped = STATE_OF_EVERY_DRAW + Integer.bitCount(call.inputs.bindings.textureMask);
            buffers(call.inputs);
            geometry(call);
        } else {
            draw(call, counts);
        }
    }

    private void geometry(DrawCall call) {
        int addedToVertices = streams(call);
        IndexType type = call.indexType;
        if (type == null) {
            draws.write(call, call.first + addedToVertices, 0);
        } else {
            draws.write(call, indices(call.indices, type) + call.first, call.baseVertex + addedToVertices);
        }
        tally.add(Counter.DROPPED_STATE, dropped);
    }

    private boolean changed(boolean changed) {
        dropped += changed ? 0 : 1;
        return changed;
    }

    void inputs(ShaderInputs inputs) {
        buffers(inputs);
        for (int rest = inputs.bindings.textureMask; rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            texture(slot, inputs.textures[slot], inputs.bindings.textures[slot].sampler);
        }
        knownTextures |= inputs.bindings.textureMask;
        knownImages |= images(Op.STORAGE_IMAGE, inputs.images, inputs.bindings.imageMask, images, knownImages);
    }

    private void buffers(ShaderInputs inputs) {
        for (int rest = inputs.uniformMask; rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            Slice slice = inputs.uniforms[slot];
            bind(Op.UNIFORMS, slot, uniforms[slot], knownUniforms, slice.buffer(), slice.offset, slice.bytes);
        }
        knownUniforms |= inputs.uniformMask;
        for (int rest = inputs.bindings.storageMask; rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            Slice slice = inputs.storage[slot];
            bind(Op.STORAGE, slot, storage[slot], knownStorage, slice.buffer(), slice.offset, slice.bytes);
        }
        knownStorage |= inputs.bindings.storageMask;
        if (inputs.pushedUniforms != null) {
            pushUniforms(inputs.pushedUniforms, inputs.pushConstantPairs);
        } else if (inputs.pushConstantPairs > 0) {
            pushConstants(inputs.bindings, inputs.pushConstantPairs);
        }
    }

    private void bind(Op op, int slot, Bound last, int known, Buffer buffer, long offset, long bytes) {
        if (changed(!Slots.has(known, slot) || last.buffer != buffer || last.offset != offset || last.bytes != bytes)) {
            if (last.buffer != buffer) {
                last.buffer = buffer;
            }
            last.offset = offset;
            last.bytes = bytes;
            stream.op(op, slot).reference(buffer.device).number(offset).number(bytes);
        }
    }

    private void texture(int slot, Image image, Sampler sampler) {
        if (changed(!Slots.has(knownTextures, slot) || textures[slot] != image || !samplers[slot].equals(sampler))) {
            textures[slot] = image;
            if (!sampler.equals(samplers[slot])) {
                samplers[slot] = sampler;
            }
            stream.op(Op.TEXTURE, slot).reference(image.device).reference(sampler);
        }
    }

    private void pushConstants(Bindings bindings, int pairs) {
        if (changed(pushedUniforms != null
                || pushConstantPairs != pairs
                || pushConstantsVersion != bindings.pushConstantsVersion)) {
            pushedUniforms = null;
            pushConstantPairs = pairs;
            pushConstantsVersion = bindings.pushConstantsVersion;
            stream.op(Op.PUSH_CONSTANTS, pairs);
            for (int i = 0; i < pairs; i++) {
                stream.number(bindings.pushConstants[i]);
            }
        }
    }

    private void pushUniforms(BufferBinding uniforms, int pairs) {
        tally.count(Counter.PUSHED_UNIFORMS);
        if (changed(pushedUniforms != uniforms
                || pushConstantPairs != pairs
                || pushConstantsVersion != uniforms.inlineVersion)) {
            if (pushedUniforms != uniforms) {
                pushedUniforms = uniforms;
            }
            pushConstantPairs = pairs;
            pushConstantsVersion = uniforms.inlineVersion;
            stream.op(Op.PUSH_CONSTANTS, pairs)
                    .bytes(Objects.requireNonNull(uniforms.inline), uniforms.consumedBytes, pairs);
        }
    }

    /** Returns what to add to each vertex number: a buffer that is bound near its start serves many streams with no new binding. */
    private int streams(DrawCall call) {
        if (renumbers && call.renumberableStride != 0) {
            return renumberedStream(call);
        }
        for (int rest = call.streamMask; rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            Slice slice = call.streams[slot];
            long bytes = call.boundsFetches ? slice.leadBytes + slice.bytes + slice.tailBytes : Encoder.UNBOUNDED;
            bind(
                    Op.VERTEX_BUFFER,
                    slot,
                    streams[slot],
                    knownStreams,
                    slice.buffer(),
                    slice.offset - slice.leadBytes,
                    bytes);
        }
        knownStreams |= call.streamMask;
        return 0;
    }

    private int renumberedStream(DrawCall call) {
        int slot = Slots.first(call.streamMask);
        Slice slice = call.streams[slot];
        long origin = slice.offset - slice.leadBytes;
        // Drivers may keep a vertex's offset in 31 bits.
        int skipped = slice.offset + slice.bytes < Limits.SPAN_BYTES ? (int) origin / call.renumberableStride : 0;
        bind(
                Op.VERTEX_BUFFER,
                slot,
                streams[slot],
                knownStreams,
                slice.buffer(),
                origin - (long) skipped * call.renumberableStride,
                Encoder.UNBOUNDED);
        knownStreams |= call.streamMask;
        return skipped;
    }

    /** Binds the buffer from its start, so that other indices in it need no new binding; returns the slice's first. */
    private int indices(Slice slice, IndexType type) {
        if (changed(indexBuffer != slice.buffer() || indexType != type)) {
            indexBuffer = slice.buffer();
            indexType = type;
            stream.op(Op.INDEX_BUFFER, 0).reference(indexBuffer.device).reference(type);
        }
        return (int) (slice.offset >> Integer.numberOfTrailingZeros(type.sizeBytes()));
    }

    /** Returns the mask that it was given. */
    private int images(Op op, Image[] wanted, int mask, Image[] last, int known) {
        for (int rest = mask; rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            if (changed(!Slots.has(known, slot) || last[slot] != wanted[slot])) {
                last[slot] = wanted[slot];
                stream.op(op, slot).reference(wanted[slot].device);
            }
        }
        return mask;
    }

    private void dynamicState(DynamicState dynamic, long area) {
        dynamicVersion = dynamic.version;
        stream.op(Op.DYNAMIC_STATE, dynamic.frontStencilReference | dynamic.backStencilReference << Byte.SIZE);
        if (dynamic.viewportFollowsTargets) {
            stream.floats(0, 0)
                    .floats((float) (Rects.width(area) * scale), (float) (Rects.height(area) * scale))
                    .floats(0, 1);
        } else {
            float[] viewport = dynamic.viewport;
            stream.floats(viewport[0] * scale, viewport[1] * scale)
                    .floats(viewport[2] * scale, viewport[3] * scale)
                    .floats(viewport[4], viewport[5]);
        }
        float[] constant = dynamic.blendConstant;
        stream.floats(constant[0], constant[1])
                .floats(constant[2], constant[3])
                .floats(dynamic.depthBiasConstant, dynamic.depthBiasSlope * scale);
    }

    /** Writes a rectangle in image pixels, as origin and size. */
    static OpStream rect(OpStream stream, long rect, int scale) {
        return stream.pair(Rects.left(rect) * scale, Rects.top(rect) * scale)
                .pair(Rects.width(rect) * scale, Rects.height(rect) * scale);
    }
}
