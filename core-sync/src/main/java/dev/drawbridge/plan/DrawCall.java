package dev.drawbridge.plan;

import dev.drawbridge.IndexType;
import dev.drawbridge.Recorder;
import dev.drawbridge.spi.Draw;
import dev.drawbridge.spi.DynamicState;
import dev.drawbridge.spi.Limits;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.Slots;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A draw on buffers and images. Reused from one to the next; masks have a bit for each slot in use. */
public final class DrawCall {
    public final ShaderInputs inputs;
    DynamicState dynamic = new DynamicState();
    private @Nullable PassPipelines pipelines;

    public final Image[] targets = new Image[Limits.TARGET_SLOTS];
    public int targetMask;
    public int writtenTargetMask;

    /** The colour targets whose own pixel is read as an attachment. */
    public int ownPixelMask;

    /** What own pixels are read from where they are not attachments. */
    public final Image[] ownPixelImages = new Image[Limits.COLOR_SLOTS];

    public int ownPixelImageMask;

    /** Whether those images are the targets themselves, which the shader writes as storage and the pass must not attach. */
    public boolean interlocked;

    /** The shape in which this call opens its pass, and where that pass is to be noted; each is used once. */
    public @Nullable PassNote openAs;

    public @Nullable PassNote noteIn;

    /** Whether the pass can have no colour but 0, as Metal requires of a shader with a second colour. */
    public boolean soleColor;

    /** The {@link ColorKinds} that the pass cannot have attached. */
    public int barredKinds;

    /** Whether any part of the draw is in the plan, so that it cannot be taken back. */
    public boolean planned;

    public int occlusionQuery = Recorder.NO_QUERY;

    /** Whether the primitives are a list, so that two draws of them can be one. */
    public boolean isList;

    /** The stride of the only stream, if the shader cannot tell when its vertices are renumbered; otherwise 0. */
    public int renumberableStride;

    public long area;
    public long scissor;

    /** The pixels that the draw may cover. */
    public final Region covered = new Region();

    public final Slice[] streams = Slice.array(Limits.VERTEX_STREAMS);
    public int streamMask;

    /** Whether the device must keep vertex fetches inside the streams, as nobody has read the indices. */
    public boolean boundsFetches;

    /** Null for a draw without indices. */
    public @Nullable IndexType indexType;

    public final Slice indices = new Slice();

    /** The first vertex, or the first index counted from the start of {@link #indices}. */
    public int first;

    public int count;
    public int baseVertex;
    public int firstInstance;
    public int instanceCount;

    public DrawCall(ShaderInputs inputs) {
        this.inputs = inputs;
    }

    PassPipelines pipelines() {
        return Objects.requireNonNull(pipelines);
    }

    public void pipelines(PassPipelines next) {
        if (pipelines != next) {
            pipelines = next;
        }
    }

    /** Takes over what is the same in the guest's draw. */
    public void begin(Draw draw) {
        if (dynamic != draw.dynamic) {
            dynamic = draw.dynamic;
        }
        if (openAs != null || noteIn != null) {
            openAs = null;
            noteIn = null;
        }
        area = draw.area;
        occlusionQuery = draw.occlusionQuery;
        scissor = draw.scissor;
        firstInstance = draw.firstInstance;
        instanceCount = draw.instanceCount;
    }

    void describe(Accesses accesses) {
        inputs.describeAllButTextures(accesses);
        for (int rest = streamMask; rest != 0; rest = Slots.rest(rest)) {
            accesses.fetch(streams[Slots.first(rest)]);
        }
        if (indexType != null) {
            accesses.read(indices.buffer(), indices.offset, indices.bytes);
        }
        for (int rest = inputs.bindings.textureMask; rest != 0; rest = Slots.rest(rest)) {
            describeTexture(Slots.first(rest), accesses);
        }
        for (int rest = ownPixelImageMask; rest != 0; rest = Slots.rest(rest)) {
            accesses.add(
                    ownPixelImages[Slots.first(rest)],
                    interlocked ? Accesses.Kind.WRITE : Accesses.Kind.READ,
                    interlocked ? Rects.ALL : covered.hull());
        }
        for (int rest = targetMask; rest != 0; rest = Slots.rest(rest)) {
            for (int i = 0; i < covered.size(); i++) {
                accesses.add(targets[Slots.first(rest)], Accesses.Kind.ATTACHMENT, covered.rect(i));
            }
        }
    }

    private void describeTexture(int slot, Accesses accesses) {
        LongArrayList rects = inputs.bindings.textures[slot].readRects;
        for (int i = 0; i < rects.size(); i++) {
            accesses.sample(inputs.textures[slot], rects.getLong(i));
        }
    }
}
