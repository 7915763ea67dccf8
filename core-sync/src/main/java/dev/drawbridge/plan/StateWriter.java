package dev.drawbridge.plan;

import dev.drawbridge.Counter;
import dev.drawbridge.format.FloatDepth;
import dev.drawbridge.spi.Dirty;
import dev.drawbridge.spi.DynamicState;
import dev.drawbridge.spi.Pairs;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.Encoder;

/** Writes a pass's draws with their state, leaving out what the encoder will already have. */
final class StateWriter {
    private final OpStream stream;
    private final int scale;
    private final boolean dropsRedundant;
    private final Tally tally;
    private final BindingWriter bindings;
    private final DrawWriter draws;

    private int pipeline;
    private long scissor;

    /** The numbers of the dynamic state as last written, if it has been. */
    private final long[] dynamic = new long[7];

    private boolean dynamicIsKnown;

    StateWriter(OpStream stream, Paths paths, Tally tally) {
        this.stream = stream;
        this.scale = paths.renderScale;
        this.dropsRedundant = paths.dropsRedundantState;
        this.tally = tally;
        bindings = new BindingWriter(stream);
        draws = new DrawWriter(stream, paths.mergesDraws, tally);
    }

    /** The encoder's state is gone. */
    void forget() {
        bindings.forget();
        draws.forget();
        pipeline = PassPipelines.UNLISTED;
        scissor = Rects.EMPTY;
        dynamicIsKnown = false;
    }

    /** Takes the index of the draw's pipeline, and a {@link Dirty} mask of what it uses that may have changed. */
    void draw(DrawCall call, int pipelineIndex, long changed, SampleCounts counts) {
        long slots = changed;
        if (!dropsRedundant) {
            forget();
            slots = call.used;
        }
        int dropped = Long.bitCount(call.used & ~slots & (Dirty.BINDINGS | Dirty.DYNAMIC | Dirty.AREA));
        if (pipeline != pipelineIndex) {
            pipeline = pipelineIndex;
            stream.op(Op.GRAPHICS_PIPELINE, pipelineIndex);
        } else {
            dropped++;
        }
        bindings.inputs(call.inputs, slots);
        if ((slots & (Dirty.DYNAMIC | Dirty.AREA)) != 0) {
            dropped += raster(call, slots);
        }
        if (call.ownPixelImageMask != 0) {
            bindings.images(
                    Op.OWN_PIXEL_SNAPSHOT, BindingWriter.SNAPSHOTS, call.ownPixelImages, call.ownPixelImageMask);
        }
        if (call.hasConstants) {
            bindings.constants(call.constants);
        }
        // Lavapipe 22.3 crashes on a query that begins before any pipeline is bound.
        counts.countFor(call.occlusionQuery);
        int addedToVertices = streams(call);
        boolean indexed = call.indexBytes != 0;
        int first = call.first + (indexed ? indices(call.indices, call.indexBytes) : addedToVertices);
        draws.write(call, first, indexed ? call.baseVertex + addedToVertices : 0);
        tally.add(Counter.DROPPED_STATE, dropped + bindings.takeDropped());
    }

    /** Returns how many of the dynamic state and the scissor it has looked at and left out. */
    private int raster(DrawCall call, long slots) {
        int dropped = (slots & Dirty.DYNAMIC) != 0 && !dynamicState(call) ? 1 : 0;
        if (scissor == call.scissor) {
            return dropped + Long.bitCount(slots & Dirty.AREA);
        }
        scissor = call.scissor;
        stream.op(Op.SCISSOR, 0).rect(scissor, scale);
        return dropped;
    }

    /** Returns what to add to each vertex number: a buffer that is bound near its start serves many streams with no new binding. */
    private int streams(DrawCall call) {
        int skipped = dropsRedundant ? call.skippableVertices : 0;
        for (int rest = call.streamMask; rest != 0; rest = Slots.rest(rest)) {
            Slice slice = call.streams[Slots.first(rest)];
            long origin = slice.offset - slice.leadBytes - (long) skipped * slice.strideBytes;
            long bytes = call.boundsFetches ? slice.leadBytes + slice.bytes + slice.tailBytes : Encoder.UNBOUNDED;
            bindings.buffer(Op.VERTEX_BUFFER, BindingWriter.STREAMS, Slots.first(rest), slice.buffer(), origin, bytes);
        }
        return skipped;
    }

    /** Binds the buffer from its start, so that other indices in it need no new binding; returns the slice's first. */
    private int indices(Slice slice, int indexBytes) {
        int index = stream.indexOf(slice.buffer());
        if (bindings.replace(BindingWriter.INDICES, index, 0, indexBytes)) {
            stream.op(Op.INDEX_BUFFER, indexBytes, index);
        }
        return (int) (slice.offset >> Integer.numberOfTrailingZeros(indexBytes));
    }

    /** Says whether it wrote anything. */
    private boolean dynamicState(DrawCall call) {
        DynamicState state = call.dynamic;
        long area = call.area;
        int length = stream.length();
        float[] viewport = state.viewport;
        boolean follows = state.viewportFollowsTargets;
        float shift = call.raster == Raster.THIN_LINES ? 0.5f : 0;
        long origin = follows
                ? Pairs.ofFloats(shift, shift)
                : Pairs.ofFloats(viewport[0] * scale + shift, viewport[1] * scale + shift);
        long size = follows
                ? Pairs.ofFloats((float) (Rects.width(area) * scale), (float) (Rects.height(area) * scale))
                : Pairs.ofFloats(viewport[2] * scale, viewport[3] * scale);
        long depths =
                follows ? Pairs.ofFloats(0, 1) : Pairs.ofFloats(depth(viewport[4], call), depth(viewport[5], call));
        write(Op.VIEWPORT, 0, 3, replace(0, origin) + replace(1, size) + replace(2, depths));
        float[] constant = state.blendConstant;
        write(
                Op.BLEND_CONSTANT,
                3,
                5,
                replace(3, Pairs.ofFloats(constant[0], constant[1]))
                        + replace(4, Pairs.ofFloats(constant[2], constant[3])));
        float bias = call.raster == Raster.BIASED ? 0 : state.depthBiasConstant;
        write(Op.DEPTH_BIAS, 5, 6, replace(5, Pairs.ofFloats(bias, state.depthBiasSlope * scale)));
        write(
                Op.STENCIL_REFERENCE,
                6,
                7,
                replace(6, Pairs.of(state.frontStencilReference, state.backStencilReference)));
        dynamicIsKnown = true;
        return stream.length() != length;
    }

    private static float depth(float end, DrawCall call) {
        return call.roundsDepth ? FloatDepth.round(end) : end;
    }

    /** Returns how many numbers of the dynamic state this changes. */
    private int replace(int at, long number) {
        long old = dynamic[at];
        dynamic[at] = number;
        return old == number ? 0 : 1;
    }

    private void write(int op, int from, int to, int changes) {
        if (changes != 0 || !dynamicIsKnown) {
            stream.op(op, 0);
            for (int at = from; at < to; at++) {
                stream.number(dynamic[at]);
            }
        }
    }
}
