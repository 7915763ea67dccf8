package dev.drawbridge.spi;

import dev.drawbridge.IndexType;
import dev.drawbridge.Primitive;
import dev.drawbridge.Recorder;
import dev.drawbridge.format.Limits;
import dev.drawbridge.format.Swaps;
import dev.drawbridge.memory.internal.Lease;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The draw being recorded. It covers at least one pixel's worth of scissor, and has vertices and instances. */
public final class Draw {
    public final Bindings bindings = new Bindings();
    public final DynamicState dynamic = new DynamicState();
    private @Nullable PipelineState state;

    /** The {@link Dirty} bits of all that the draw uses. */
    public long used;

    /** Used where {@link PipelineState#streamMask} has a bit. */
    public final BufferBinding[] streams = Bindings.buffers("vertex stream ", Limits.VERTEX_STREAMS);

    /** Used where {@link PipelineState#targetMask} has a bit. */
    public final SurfaceBinding[] targets = new SurfaceBinding[Limits.TARGET_SLOTS];

    /** The {@linkplain Rects rectangle} that all bound targets share. */
    public long area;

    /** The part of the area inside the scissor: all that the draw can touch. */
    public long scissor;

    /** The part of the scissor that the draw promised to stay in. */
    public long bounds;

    /** A promised rectangle for each primitive, or none. */
    public final LongArrayList primitiveBounds = new LongArrayList();

    public boolean noOverlap;

    public int occlusionQuery = Recorder.NO_QUERY;
    /** Whether the draw stands for a clear or a blit, and so is never skipped. */
    public boolean builtIn;

    /** The query that the draw depends on, and whether that must have counted any pixel or none. */
    public int conditionQuery = Recorder.NO_QUERY;

    public boolean conditionWantsPixels;

    /** Whether it stands for {@link #drawCount} draws with {@link #arguments}. Its ranges are then all that those may use. */
    public boolean indirect;

    public final BufferBinding arguments = new BufferBinding("indirect arguments");
    public int drawCount;

    public Primitive primitive = Primitive.TRIANGLES;

    /** The first vertex or index. */
    public int first;

    public int count;
    public int firstInstance;
    public int instanceCount;

    public boolean indexed;
    public final BufferBinding indices = new BufferBinding("indices");
    public IndexType indexType = IndexType.UINT16;
    public boolean primitiveRestart;
    public int baseVertex;

    /** Whether the emulator promised the vertex range. The indices may have been read all the same. */
    public boolean rangeIsPromised;

    /** Whether the vertex range of an indexed draw comes from its indices, and is not only a promise. */
    public boolean rangeIsExact;

    /** Where the engine {@linkplain Engine#needsIndices needs} them, the indices without the base vertex; {@link #RESTART} where a new strip begins. */
    public int[] indexValues = new int[0];

    public static final int RESTART = -1;

    /** The lowest and highest vertex fetched, both included. */
    public int minVertex;

    public int maxVertex;

    public Draw() {
        Arrays.setAll(
                targets,
                slot -> new SurfaceBinding(slot == Limits.DEPTH_SLOT ? "depth target" : "colour target " + slot));
    }

    public PipelineState state() {
        return Objects.requireNonNull(state);
    }

    public void state(@Nullable PipelineState next) {
        if (state != next) {
            state = next;
        }
    }

    /** Says whether only the GPU can tell what is drawn. */
    public boolean isDecidedOnGpu() {
        return indirect || conditionQuery != Recorder.NO_QUERY;
    }

    /** Resolves the indices that the draw uses. */
    public void consumeIndices(Lease lease) {
        int indexBytes = indexType.sizeBytes();
        long start = Swaps.roundDown((long) first * indexBytes, indices.swap());
        indices.consume(
                lease, start, Swaps.roundUp(((long) first + count) * indexBytes, indices.swap()) - start, false);
    }

    /** Returns how many of the consumed bytes only share a unit with the first index. */
    public int indexLeadBytes() {
        return (int) ((long) first * indexType.sizeBytes() - indices.consumedOffset);
    }
}
