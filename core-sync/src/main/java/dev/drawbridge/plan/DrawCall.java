package dev.drawbridge.plan;

import dev.drawbridge.Recorder;
import dev.drawbridge.format.Limits;
import dev.drawbridge.spi.Dirty;
import dev.drawbridge.spi.Draw;
import dev.drawbridge.spi.DynamicState;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.Slots;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import org.jspecify.annotations.Nullable;

/** A draw on buffers and images. Reused from one to the next, and what is not set again stays; masks have a bit for each slot in use. */
public final class DrawCall {
    public final ShaderInputs inputs;
    public DynamicState dynamic = new DynamicState();

    public Raster raster = Raster.PLAIN;

    /** Whether the shader rounds its depth to 24 bits. The viewport's range is then rounded too, since a device may clamp to it. */
    public boolean roundsDepth;

    /** The {@link Dirty} bits of all that the draw uses. */
    long used;

    /** Whether its shaders write storage. */
    boolean stores;

    public final Image[] targets = new Image[Limits.TARGET_SLOTS];
    public int targetMask;
    public int writtenTargetMask;
    public int samples = 1;

    /** The colour slots that the validation layer takes as written whatever the write mask, where that matters. */
    public int seeminglyWrittenMask;

    /** The targets whose own pixel is read as an attachment, and the ledger's slot if the draw is interlocked. */
    public int ownPixelMask;

    /** What own pixels are read from where they are not attachments: snapshots, or the ledger. */
    public final Image[] ownPixelImages = new Image[Limits.OWN_PIXEL_SLOTS];

    public int ownPixelImageMask;

    /** The block that the shader's output stage reads, if it has one. */
    public final Slice constants = new Slice();

    public boolean hasConstants;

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

    /** How many vertices earlier every stream could be bound, with that many added to each vertex number. */
    public int skippableVertices;

    public long area;
    public long scissor;

    /** The pixels that the draw may cover. */
    public final Region covered = new Region();

    public final Slice[] streams = Slice.array(Limits.VERTEX_STREAMS);
    public int streamMask;

    /** Whether the device must keep vertex fetches inside the streams, as nobody has read the indices. */
    public boolean boundsFetches;

    /** The size of an index, 2 or 4; 0 for a draw without indices. */
    public int indexBytes;

    public final Slice indices = new Slice();

    /** The first vertex, or the first index counted from the start of {@link #indices}. */
    public int first;

    public int count;
    public int baseVertex;
    public int firstInstance;
    public int instanceCount;

    /** If the count is not 0, the device takes its counts and firsts from so many arguments here. */
    public final Slice arguments = new Slice();

    public int argumentCount;

    public DrawCall(ShaderInputs inputs) {
        this.inputs = inputs;
    }

    /** Takes over the state that is the same in the guest's draw. */
    public void begin(Draw draw) {
        if (dynamic != draw.dynamic) {
            dynamic = draw.dynamic;
        }
        if (openAs != null || noteIn != null) {
            openAs = null;
            noteIn = null;
        }
        used = draw.used;
        area = draw.area;
        scissor = draw.scissor;
        stores = (draw.bindings.writeMask | draw.bindings.imageWriteMask) != 0;
    }

    /** Makes it the library's own draw of one triangle to some targets, with only the textures that its bindings name. */
    public void cover(int targets) {
        targetMask = targets;
        used = Dirty.STATE | Dirty.of(Dirty.TARGETS, targets) | Dirty.of(Dirty.TEXTURES, inputs.bindings.textureMask);
        count = 3;
        instanceCount = 1;
    }

    /** Gives the tracker the accesses of the slots in a {@link Dirty} mask, and those that are new with each call. */
    void describe(long slots, Tracker tracker) {
        for (int rest = streamMask; rest != 0; rest = Slots.rest(rest)) {
            tracker.fetch(streams[Slots.first(rest)]);
        }
        if (indexBytes != 0) {
            tracker.fetch(indices);
        }
        if (hasConstants) {
            tracker.fetch(constants);
        }
        if (argumentCount != 0) {
            tracker.use(arguments, Tracker.Kind.READ);
        }
        if ((slots & inputs.bufferSlots) != 0) {
            inputs.describeAllButTextures(slots, tracker);
        }
        if ((slots & (Dirty.TEXTURES | Dirty.TARGETS)) != 0 || ownPixelImageMask != 0) {
            describeImages(slots, tracker);
        }
    }

    private void describeImages(long slots, Tracker tracker) {
        for (int rest = Dirty.slots(slots, Dirty.TEXTURES); rest != 0; rest = Slots.rest(rest)) {
            LongArrayList rects = inputs.bindings.textures[Slots.first(rest)].readRects();
            for (int i = 0; i < rects.size(); i++) {
                tracker.sample(inputs.textures[Slots.first(rest)], rects.getLong(i));
            }
        }
        for (int rest = ownPixelImageMask; rest != 0; rest = Slots.rest(rest)) {
            // The pass orders its own uses of the ledger, as it does those of an attachment.
            boolean ledger = Slots.first(rest) == Limits.LEDGER_SLOT;
            tracker.use(
                    ownPixelImages[Slots.first(rest)],
                    ledger ? Rects.ALL : covered.hull(),
                    ledger ? Tracker.Kind.ATTACHMENT : Tracker.Kind.READ);
        }
        for (int rest = Dirty.slots(slots, Dirty.TARGETS) & targetMask; rest != 0; rest = Slots.rest(rest)) {
            for (int i = 0; i < covered.size(); i++) {
                tracker.use(targets[Slots.first(rest)], covered.rect(i), Tracker.Kind.ATTACHMENT);
            }
        }
    }
}
