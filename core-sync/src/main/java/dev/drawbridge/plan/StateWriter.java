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
import dev.drawbridge.spi.device.DeviceImage;
import dev.drawbridge.spi.device.Encoder;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes bindings and draw state to one stream, leaving out what the encoder will already have. */
final class StateWriter {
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

    final DrawWriter draws;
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
    private final long[] textureIds = new long[Limits.TEXTURE_SLOTS];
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

    StateWriter(OpStream stream, Paths paths, Tally tally) {
        this.stream = stream;
        this.scale = paths.renderScale;
        this.dropsRedundant = paths.dropsRedundantState;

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

        pipelines(call.pipelines());
        inputs(call.inputs);

        knownSnapshots |=
                images(Op.OWN_PIXEL_SNAPSHOT, call.ownPixelImages, call.ownPixelImageMask, snapshots, knownSnapshots);
        if (changed(!has(call.dynamic))) {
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

    void pipelines(PassPipelines next) {
        if (changed(pipelines != next)) {
            pipelines = next;
            stream.op(Op.GRAPHICS_PIPELINE, 0).reference(next);
        }
    }

    void geometry(DrawCall call) {
        int addedToVertices = streams(call);
        IndexType type = call.indexType;
        if (type == null) {
            draws.write(call, call.first + addedToVertices, 0);
        } else {
            draws.write(call, indices(call.indices, type) + call.first, call.baseVertex + addedToVertices);
        }
    }

    private boolean changed(boolean changed) {
        if (!changed) {
            tally.count(Counter.DROPPED_STATE);
        }
        return changed;
    }

    void inputs(ShaderInputs inputs) {
        buffers(inputs);
        for (int rest = inputs.bindings.textureMask; rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            texture(
                    slot,
                    inputs.textures[slot].id,
                    inputs.textures[slot].device,
                    inputs.bindings.textures[slot].sampler);
        }

        knownImages |= images(Op.STORAGE_IMAGE, inputs.images, inputs.bindings.imageMask, images, knownImages);
    }

    private void buffers(ShaderInputs inputs) {
        for (int rest = inputs.uniformMask; rest != 0; rest = Slots.rest(rest)) {
            uniforms(Slots.first(rest), inputs.uniforms[Slots.first(rest)]);
        }
        for (int rest = inputs.bindings.storageMask; rest != 0; rest = Slots.rest(rest)) {
            storage(Slots.first(rest), inputs.storage[Slots.first(rest)]);
        }
        if (inputs.pushedUniforms != null) {
            pushUniforms(inputs.pushedUniforms, inputs.pushedBytes);
        } else if (inputs.pushConstantPairs > 0) {
            pushConstants(inputs.bindings, inputs.pushConstantPairs);
        }
    }

    void uniforms(int slot, Slice slice) {
        bind(Op.UNIFORMS, slot, uniforms[slot], knownUniforms, slice.buffer(), slice.offset, slice.bytes);
        knownUniforms |= 1 << slot;
    }

    void storage(int slot, Slice slice) {
        bind(Op.STORAGE, slot, storage[slot], knownStorage, slice.buffer(), slice.offset, slice.bytes);
        knownStorage |= 1 << slot;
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

    void texture(int slot, long imageId, DeviceImage image, Sampler sampler) {
        boolean newSampler = !Slots.has(knownTextures, slot) || !sampler.equals(samplers[slot]);
        if (newSampler) {
            samplers[slot] = sampler;
            knownTextures |= 1 << slot;
            stream.op(Op.SAMPLER, slot).reference(sampler);
        }
        if (changed(newSampler || textureIds[slot] != imageId)) {
            textureIds[slot] = imageId;
            stream.op(Op.TEXTURE, slot).reference(image);
        }
    }

    void pushConstants(Bindings bindings, int pairs) {
        if (changed(pushedUniforms != null
                || pushConstantPairs != pairs
                || pushConstantsVersion != bindings.pushConstantsVersion)) {
            pushedUniforms = null;
            pushConstantPairs = pairs;
            pushConstantsVersion = bindings.pushConstantsVersion;
            stream.push(pairs * Long.BYTES, bindings.pushConstants);
        }
    }

    void pushUniforms(BufferBinding uniforms, int blockBytes) {
        int pairs = (blockBytes + Long.BYTES - 1) / Long.BYTES;
        tally.count(Counter.PUSHED_UNIFORMS);
        if (changed(pushedUniforms != uniforms
                || pushConstantPairs != pairs
                || pushConstantsVersion != uniforms.inlineVersion)) {
            if (pushedUniforms != uniforms) {
                pushedUniforms = uniforms;
            }
            pushConstantPairs = pairs;
            pushConstantsVersion = uniforms.inlineVersion;
            // Whole pairs, since a block that is a word longer may find them still there.

            stream.push(
                    pairs * Long.BYTES, Objects.requireNonNull(uniforms.inline).array(), (int)
                            Math.min(uniforms.sizeBytes, (long) pairs * Long.BYTES));
        }
    }

    /** Returns what to add to each vertex number: a buffer that is bound near its start serves many streams with no new binding. */
    private int streams(DrawCall call) {
        if (dropsRedundant && call.renumberableStride != 0) {
            Slice slice = call.streams[Slots.first(call.streamMask)];
            // Drivers may keep a vertex's offset in 31 bits.
            if (slice.offset + slice.bytes < Limits.SPAN_BYTES) {
                return renumber(call, slice.buffer(), (int) (slice.offset - slice.leadBytes));
            }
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

    private int renumber(DrawCall call, Buffer buffer, int origin) {
        int slot = Slots.first(call.streamMask);
        int skipped = origin / call.renumberableStride;
        bind(
                Op.VERTEX_BUFFER,
                slot,
                streams[slot],
                knownStreams,
                buffer,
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

    boolean has(DynamicState dynamic) {
        return dynamicVersion == dynamic.version;
    }

    void dynamicState(DynamicState dynamic, long area) {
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
