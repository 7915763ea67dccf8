package dev.drawbridge.plan;

import dev.drawbridge.Counter;
import dev.drawbridge.Recorder;
import dev.drawbridge.spi.Cause;
import dev.drawbridge.spi.ClearValue;
import dev.drawbridge.spi.Limits;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.Tally;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Keeps a pass open for as long as draws and clears can join it. */
final class Passes {
    private static final int OTHER_COLORS = (1 << Limits.COLOR_SLOTS) - 2;

    private final OpStream outer;
    private final OpStream inner;
    private final Hazards hazards;

    private final Barriers barriers;
    private final SampleCounts counts;
    private final Tally tally;
    private final int scale;
    private final boolean wide;
    private final boolean eager;
    private final boolean ordered;
    private final boolean samplesInPlace;
    final StateWriter state;
    private final PassShapes shapes;
    private final OwnPixelOrder ownPixelOrder;

    private final ObjectArrayList<Pass> pool = new ObjectArrayList<>();
    private int passesInBatch;
    private boolean writesBuffers;

    /** Rises with each draw outside a streak, each clear, and the end of each pass. */
    long version;

    private @Nullable Pass open;
    private @Nullable PassNote note;
    private final ObjectArrayList<PassPipelines> pipelinesInPass = new ObjectArrayList<>();

    private final Image[] clearTarget = new Image[Limits.TARGET_SLOTS];
    private final Region clearRegion = new Region();

    Passes(
            OpStream outer,
            OpStream inner,
            Hazards hazards,
            Barriers barriers,
            SampleCounts counts,
            Paths paths,
            Tally tally) {
        this.outer = outer;
        this.inner = inner;
        this.hazards = hazards;

        this.barriers = barriers;
        this.counts = counts;
        this.tally = tally;
        scale = paths.renderScale;
        wide = paths.widePasses;
        eager = paths.eager;
        ordered = paths.ownPixels == Paths.OwnPixels.TILE;
        samplesInPlace = paths.samplesInPlace;
        state = new StateWriter(inner, paths, tally);
        shapes = new PassShapes(ordered);
        ownPixelOrder = new OwnPixelOrder(paths.coarseReads);
    }

    int countInBatch() {
        return passesInBatch;
    }

    boolean isOpen() {
        return open != null;
    }

    void draw(DrawCall call, Accesses accesses) {
        Pass pass = open;
        if (pass == null || !canJoin(call, accesses)) {
            explainRefusal(call);
            pass = begin(call);
        }
        attach(pass, call.targets, call.targetMask);
        if (pass.attachmentMask != call.targetMask) {
            tally.count(Counter.WIDENED_DRAWS);
        }
        noteInPlaceSamples(pass, call.inputs);
        pass.ownPixelMask |= call.ownPixelMask;
        pass.soleColor |= call.soleColor;
        pass.barredKinds |= call.barredKinds;
        order(pass, call.ownPixelMask, call.writtenTargetMask & call.targetMask, call.covered);
        hazards.noteInPass(accesses);
        writesBuffers |= call.inputs.bindings.writeMask != 0;
        version++;
        state.draw(call, counts);
        list(call.pipelines());
        if (eager) {
            call.pipelines().forPass(shapes.of(pass));
        }
    }

    int attachmentMask() {
        return Objects.requireNonNull(open).attachmentMask;
    }

    boolean writesBuffers() {
        return writesBuffers;
    }

    /** Notes pipelines to be built when the pass ends. */
    void list(PassPipelines pipelines) {
        if (!pipelines.listedInPass) {
            pipelines.listedInPass = true;
            pipelinesInPass.add(pipelines);
        }
    }

    boolean canJoin(DrawCall call, Accesses accesses) {
        return open != null
                && fits(open, call)
                && canSample(call.inputs)
                && !(call.interlocked && open.attachmentMask != 0)
                && !hazards.conflictWithPass(accesses);
    }

    /** Tells the tally why a draw cannot join the open pass, if there is one. */
    void explainRefusal(DrawCall call) {
        if (open == null) {
            return;
        }
        if (!fits(open, call)) {
            explain(Cause.OTHER_TARGETS, call.targets, call.targetMask, false);
        } else if (!canSample(call.inputs)) {
            explain(Cause.SAMPLED_ATTACHMENT, call.inputs.textures, call.inputs.bindings.textureMask, true);
        } else {
            hazards.explainConflict(tally, Cause.DRAW_CONFLICT);
        }
    }

    /** Names the first of some images that the pass has attached, or has not; failing that, the last. */
    private void explain(Cause cause, Image[] images, int mask, boolean attached) {
        for (int rest = mask; rest != 0; rest = Slots.rest(rest)) {
            Image image = images[Slots.first(rest)];
            if ((image.passSlot >= 0) == attached || Slots.rest(rest) == 0) {
                image.usage.origin.note(tally, cause, image.whole, 0);
                return;
            }
        }
        tally.note(cause);
    }

    void clear(int slot, Image image, long rect, ClearValue value, Accesses accesses) {
        clearTarget[slot] = image;
        version++;
        Pass pass = open;
        boolean inside = pass != null && pass.attachments[slot] == image && Rects.contains(pass.area, rect);
        boolean fits = inside || (pass != null && fits(pass, clearTarget, 1 << slot, image.whole));
        if (pass == null || !fits || hazards.conflictWithPass(accesses)) {
            if (pass != null) {
                image.usage.origin.note(tally, fits ? Cause.DRAW_CONFLICT : Cause.OTHER_TARGETS, rect, 0);
            }
            pass = begin(image.whole);
        }
        attach(pass, clearTarget, 1 << slot);
        clearRegion.clear();
        clearRegion.add(rect);
        order(pass, 0, 1 << slot, clearRegion);
        hazards.noteInPass(accesses);
        // Some drivers clear by drawing, and count that.
        counts.countFor(Recorder.NO_QUERY);
        StateWriter.rect(inner.op(Op.CLEAR_ATTACHMENT, slot), rect, scale).clearValue(value);
    }

    private boolean fits(Pass pass, DrawCall call) {
        return !(call.soleColor && (pass.attachmentMask & OTHER_COLORS) != 0)
                && !ColorKinds.includeAny(call.barredKinds, pass.attachments, pass.attachmentMask)
                && fits(pass, call.targets, call.targetMask, call.area);
    }

    private boolean fits(Pass pass, Image[] targets, int mask, long area) {
        if (pass.area != area
                || (pass.soleColor && (mask & OTHER_COLORS) != 0)
                || ColorKinds.includeAny(pass.barredKinds, targets, mask)
                || (!wide && pass.attachmentMask != mask)) {
            return false;
        }
        for (int rest = mask; rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            Image image = targets[slot];
            // A new attachment needs a free slot, and must be neither attached nor sampled so far.
            if (image.passSlot != slot
                    && (Slots.has(pass.attachmentMask, slot) || image.passSlot >= 0 || image.usage.listedInPass)) {
                return false;
            }
        }
        return true;
    }

    private boolean canSample(ShaderInputs inputs) {
        for (int rest = inputs.bindings.imageMask; rest != 0; rest = Slots.rest(rest)) {
            if (inputs.images[Slots.first(rest)].passSlot >= 0) {
                return false;
            }
        }
        for (int rest = inputs.bindings.textureMask; rest != 0; rest = Slots.rest(rest)) {
            int slot = inputs.textures[Slots.first(rest)].passSlot;
            if (slot >= 0 && (!samplesInPlace || slot == Limits.DEPTH_SLOT)) {
                return false;
            }
        }
        return true;
    }

    private void noteInPlaceSamples(Pass pass, ShaderInputs inputs) {
        for (int rest = inputs.bindings.textureMask; rest != 0; rest = Slots.rest(rest)) {
            int slot = inputs.textures[Slots.first(rest)].passSlot;
            if (slot >= 0) {
                pass.sampledMask |= 1 << slot;
                tally.count(Counter.IN_PLACE_SAMPLES);
            }
        }
    }

    private void attach(Pass pass, Image[] targets, int mask) {
        for (int rest = mask & ~pass.attachmentMask; rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            Image image = targets[slot];
            pass.attachments[slot] = image;
            image.passSlot = slot;
            image.usage.storedBy = null;
            if (image.waitingClear.aspects != 0) {
                pass.loadClears[slot].merge(image.waitingClear);
                image.waitingClear.aspects = 0;
                hazards.noteWholeWrite(image);
                tally.count(Counter.LOAD_CLEARS);
            }
        }
        pass.attachmentMask |= mask;
    }

    private void order(Pass pass, int readMask, int writeMask, Region pixels) {
        if (!ordered && ownPixelOrder.needsBarrier(pass, readMask, writeMask, pixels)) {
            inner.op(Op.ATTACHMENT_BARRIER, 0);
            tally.count(Counter.IN_PASS_BARRIERS);
        }
    }

    private Pass begin(DrawCall call) {
        Pass pass = begin(call.area);
        if (call.openAs != null) {
            attach(pass, call.openAs.attachments, call.openAs.attachmentMask);
            pass.ownPixelMask = call.openAs.ownPixelMask;
        }
        note = call.noteIn;
        call.openAs = null;
        call.noteIn = null;
        return pass;
    }

    private Pass begin(long area) {
        end();
        if (passesInBatch == pool.size()) {
            pool.add(new Pass(scale));
        }
        Pass pass = pool.get(passesInBatch++);
        pass.open(area);
        state.forget();
        ownPixelOrder.beginPass();
        tally.count(Counter.RENDER_PASSES);
        open = pass;
        return pass;
    }

    void end(Cause cause) {
        if (open != null) {
            tally.note(cause);
            end();
        }
    }

    void end() {
        Pass pass = open;
        if (pass == null) {
            return;
        }
        open = null;
        counts.endPass();
        version++;
        writesBuffers = false;
        for (int rest = pass.attachmentMask; rest != 0; rest = Slots.rest(rest)) {
            Image image = pass.image(Slots.first(rest));
            image.passSlot = -1;
            // Loading and storing touch every pixel.
            hazards.noteWholeWrite(image);
            image.usage.storedBy = pass;
        }
        if (hazards.passConflictsWithPending()) {
            barriers.place();
        }
        hazards.endPass();
        pass.settle(shapes.of(pass));
        if (note != null) {
            note.copy(pass);
            note = null;
        }
        outer.op(Op.PASS, inner.length()).reference(pass);
        // Now that their shape is known, the pipelines can be built while later passes are recorded.
        while (!pipelinesInPass.isEmpty()) {
            PassPipelines pipelines = pipelinesInPass.pop();
            pipelines.listedInPass = false;
            pipelines.forPass(pass.shape());
        }
    }

    void endBatch() {
        for (int i = 0; i < passesInBatch; i++) {
            pool.get(i).endBatch();
        }
        passesInBatch = 0;
    }
}
