package dev.drawbridge.engine;

import dev.drawbridge.ByteSwap;
import dev.drawbridge.Counter;
import dev.drawbridge.Options;
import dev.drawbridge.coherence.Coherence;
import dev.drawbridge.coherence.IndexRanges;
import dev.drawbridge.format.Limits;
import dev.drawbridge.plan.Batches;
import dev.drawbridge.plan.DrawCall;
import dev.drawbridge.plan.PassPipelines;
import dev.drawbridge.plan.Paths;
import dev.drawbridge.plan.Plan;
import dev.drawbridge.shader.OwnPixelSource;
import dev.drawbridge.spi.Draw;
import dev.drawbridge.spi.Engine;
import dev.drawbridge.spi.PipelineState;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.Device;
import dev.drawbridge.spi.device.Topology;

/** Gives the call a draw's streams, indices and counts. */
final class Geometry {
    private final Paths paths;
    private final ShaderBinder shaders;
    private final Coherence coherence;
    private final DrawCall call;
    private final VertexBinder vertices;
    private final IndexBinder indices;
    private final Tally tally;

    /** Whether the indices last looked at were looked up among the known ranges. */
    private boolean wasAsked;

    private boolean maySplit;

    Geometry(
            Device device,
            Paths paths,
            Plan plan,
            Coherence coherence,
            ShaderBinder shaders,
            DrawCall call,
            Batches batches,
            Options options,
            Tally tally) {
        this.paths = paths;
        this.shaders = shaders;
        this.coherence = coherence;
        this.call = call;
        this.tally = tally;
        vertices = new VertexBinder(coherence, batches, paths, options, tally);
        indices = new IndexBinder(device, plan, coherence, paths, batches, tally);
    }

    boolean needsIndices(Draw draw, boolean maySplit) {
        PipelineState state = draw.state();
        boolean unbounded = !paths.device.robustAccess() && (state.streamMask & ~state.instanceStreamMask) != 0;
        return unbounded || indices.rewrites(draw, maySplit);
    }

    /** This comes before any index is read, and so does the refusal of too many. */
    long knownIndexRange(Draw draw, boolean maySplit) {
        checkSize(draw, maySplit);
        long range = remembersRange(draw, maySplit) ? IndexRanges.known(draw) : Engine.UNKNOWN_RANGE;
        if (range != Engine.UNKNOWN_RANGE) {
            tally.count(Counter.KNOWN_INDEX_RANGES);
        }
        return range;
    }

    void noteIndexRange(Draw draw, long range) {
        if (wasAsked) {
            IndexRanges.note(draw, range);
        }
    }

    private boolean remembersRange(Draw draw, boolean maySplit) {
        wasAsked = paths.remembersIndexRanges
                && !indices.rewrites(draw, maySplit)
                && (draw.indices.swap() != ByteSwap.NONE || !coherence.ladder.streams(draw.indices.span));
        return wasAsked;
    }

    void await(Draw draw) {
        shaders.await(draw.streams, draw.state().streamMask);
        if (draw.indexed) {
            shaders.await(draw.indices);
        }
        if (draw.indirect) {
            shaders.await(draw.arguments);
        }
    }

    /** Works out how draws of this primitive and kind of indices are given to the device. */
    void choose(Draw draw, boolean splits) {
        maySplit = splits;
        indices.choose(draw, splits, call);
    }

    boolean rewrites(Draw draw) {
        return indices.rewrites(draw, false);
    }

    boolean maySplit() {
        return maySplit;
    }

    /** Returns false if the draw turns out to have no primitive. */
    boolean place(Draw draw, DrawSetup setup) {
        checkSize(draw, maySplit);
        call.firstInstance = draw.firstInstance;
        call.instanceCount = draw.instanceCount;
        call.boundsFetches = draw.indexed && !draw.rangeIsExact && paths.device.robustAccess();
        indices.place(draw, vertices.place(draw, setup, call), call);
        return call.count != 0;
    }

    /** Of the draw last placed. */
    Topology topology() {
        return indices.topology;
    }

    PassPipelines pipelines(DrawSetup setup, int textureTraits, OwnPixelSource ownPixels, boolean pushesUniforms) {
        return setup.pipelines(indices.topology, indices.restart, textureTraits, ownPixels, pushesUniforms);
    }

    private void checkSize(Draw draw, boolean maySplit) {
        if (maySplit) {
            Limits.check(
                    "vertices times instances of an own-pixel draw that may overlap itself",
                    (long) draw.count * draw.instanceCount,
                    0,
                    Limits.SPLIT_VERTICES);
        } else if (draw.count > Limits.REWRITTEN_VERTICES && indices.rewrites(draw, false)) {
            Limits.check(
                    "the vertex count of a draw that is rewritten as a list", draw.count, 0, Limits.REWRITTEN_VERTICES);
        }
    }

    void close() {
        indices.sharedLists.close();
    }
}
