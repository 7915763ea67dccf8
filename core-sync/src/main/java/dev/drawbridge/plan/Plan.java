package dev.drawbridge.plan;

import dev.drawbridge.Counter;
import dev.drawbridge.spi.Cause;
import dev.drawbridge.spi.ClearValue;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.Device;
import dev.drawbridge.spi.device.DevicePipeline;
import dev.drawbridge.spi.device.Encoder;

/** The open batch. Work is given in the order in which it must appear to run. */
public final class Plan {
    /** Bounds the packed commands of an emulator that never submits. */
    static final int MAX_BYTES = 8 << 20;

    private final Device device;
    private final Batches batches;
    private final Paths paths;
    private final Tally tally;

    private final OpStream outer = new OpStream();
    private final OpStream inner = new OpStream();
    private final Replay replay;
    private final Hazards hazards = new Hazards();
    private final Accesses accesses;
    private final Barriers barriers;
    private final Passes passes;
    private final StateWriter dispatchState;
    private long version;
    public final SampleCounts counts = new SampleCounts(outer, inner);
    public final StreakWriter streak;

    public Plan(Device device, Batches batches, Paths paths, Tally tally) {
        this.device = device;
        this.batches = batches;
        this.paths = paths;
        this.tally = tally;
        accesses = new Accesses(batches, paths.coarseReads);
        barriers = new Barriers(outer, hazards, tally);
        replay = new Replay(outer, inner, tally);
        passes = new Passes(outer, inner, hazards, barriers, counts, paths, tally);

        streak = new StreakWriter(passes, inner, hazards, batches, paths, tally);
        dispatchState = new StateWriter(outer, paths, tally);
    }

    public void copy(Buffer source, long sourceOffset, Buffer destination, long destinationOffset, long bytes) {
        accesses.clear();
        accesses.read(source, sourceOffset, bytes);
        accesses.write(destination, destinationOffset, bytes);
        transfer()
                .op(Op.COPY, 0)
                .reference(source.device)
                .number(sourceOffset)
                .reference(destination.device)
                .number(destinationOffset)
                .number(bytes);
    }

    /** Offset and size are multiples of 4. */
    public void fill(Buffer buffer, long offset, long bytes, int pattern) {
        accesses.clear();
        accesses.write(buffer, offset, bytes);
        transfer().op(Op.FILL, pattern).reference(buffer.device).number(offset).number(bytes);
    }

    /** Copies one aspect of a rectangle, at the image's own scale, from packed rows. */
    public void copyToImage(Slice rows, Image image, int aspect, long rect) {
        use(image);
        accesses.clear();
        accesses.read(rows.buffer(), rows.offset, rows.bytes);
        accesses.add(image, Accesses.Kind.WRITE, rect);
        imageTransfer(Op.COPY_TO_IMAGE, rows, image, aspect, rect);
    }

    /** Fills one level of one layer from packed rows. */
    public void copyToLevel(Slice rows, Image image, int level, int layer) {
        accesses.clear();
        accesses.read(rows.buffer(), rows.offset, rows.bytes);
        // Such an image is only ever sampled whole, so each level of each layer can stand for one pixel of it.
        accesses.add(image, Accesses.Kind.WRITE, Rects.ofSize(level, layer, 1, 1));
        transfer()
                .op(Op.COPY_TO_LEVEL, level)
                .reference(rows.buffer().device)
                .number(rows.offset)
                .reference(image.device)
                .number(layer);
    }

    public void copyFromImage(Slice rows, Image image, int aspect, long rect) {
        use(image);
        accesses.clear();
        accesses.write(rows.buffer(), rows.offset, rows.bytes);
        accesses.add(image, Accesses.Kind.READ, rect);
        imageTransfer(Op.COPY_FROM_IMAGE, rows, image, aspect, rect);
    }

    private void imageTransfer(Op op, Slice rows, Image image, int aspect, long rect) {
        transfer()
                .op(op, aspect)
                .reference(rows.buffer().device)
                .reference(image.device)
                .number(rows.offset);
        StateWriter.rect(outer, rect, image.scale);
    }

    public void copyImage(Image source, Image destination, long rect) {
        use(source);
        accesses.clear();
        accesses.add(source, Accesses.Kind.READ, rect);
        accesses.add(destination, Accesses.Kind.WRITE, rect);
        transfer().op(Op.COPY_IMAGE, 0).reference(source.device).reference(destination.device);
        StateWriter.rect(outer, rect, source.scale);
    }

    public void clear(int slot, Image image, long rect, ClearValue value) {
        if (paths.waitingClears && rect == image.whole && image.passSlot < 0) {
            image.waitingClear.merge(value);
            Pass storing = image.usage.storedBy;
            if (paths.discardsStores && storing != null && storing.discard(image, value.aspects)) {
                tally.count(Counter.DISCARDED_STORES);
            }
            return;
        }
        accesses.clear();
        accesses.add(image, Accesses.Kind.ATTACHMENT, rect);
        passes.clear(slot, image, rect, value, accesses);
    }

    /** Comes before any use but a pass over the whole image: a waiting clear is done first. */
    public void use(Image image) {
        if (image.waitingClear.aspects != 0) {
            accesses.clear();
            accesses.add(image, Accesses.Kind.WRITE, image.whole);
            transfer().op(Op.CLEAR_IMAGE, 0).reference(image.device).clearValue(image.waitingClear);
            image.waitingClear.aspects = 0;
        }
    }

    private void useImages(ShaderInputs inputs) {
        for (int rest = inputs.bindings.textureMask; rest != 0; rest = Slots.rest(rest)) {
            use(inputs.textures[Slots.first(rest)]);
        }
        for (int rest = inputs.bindings.imageMask; rest != 0; rest = Slots.rest(rest)) {
            use(inputs.images[Slots.first(rest)]);
        }
    }

    public void draw(DrawCall call) {
        if (call.openAs != null) {
            useIfLarger(call.openAs.attachments, call.openAs.attachmentMask, call.area);
        }
        describe(call);
        passes.draw(call, accesses);
    }

    /** Changes whenever the outer stream, the open pass or what it counts for does, but for draws in a streak. */
    long version() {
        return version + passes.version + counts.discards;
    }

    /** Ends the open pass unless the draw can join it, and says whether the draw will open one. */
    public boolean endPassUnlessJoined(DrawCall call) {
        describe(call);
        if (!passes.canJoin(call, accesses)) {
            passes.explainRefusal(call);
            passes.end();
        }
        return !passes.isOpen();
    }

    private void describe(DrawCall call) {
        useImages(call.inputs);
        useIfLarger(call.targets, call.targetMask, call.area);
        for (int rest = call.ownPixelImageMask; rest != 0; rest = Slots.rest(rest)) {
            use(call.ownPixelImages[Slots.first(rest)]);
        }
        accesses.clear();
        call.describe(accesses);
    }

    private void useIfLarger(Image[] targets, int mask, long area) {
        for (int rest = mask; rest != 0; rest = Slots.rest(rest)) {
            if (targets[Slots.first(rest)].whole != area) {
                use(targets[Slots.first(rest)]);
            }
        }
    }

    public void dispatch(DevicePipeline pipeline, ShaderInputs inputs, int groupsX, int groupsY, int groupsZ) {
        useImages(inputs);
        accesses.clear();
        inputs.describeAllButTextures(accesses);
        for (int rest = inputs.bindings.textureMask; rest != 0; rest = Slots.rest(rest)) {
            accesses.add(inputs.textures[Slots.first(rest)], Accesses.Kind.READ, Rects.ALL);
        }
        place(Encoder.DISPATCHES).op(Op.COMPUTE_PIPELINE, 0).reference(pipeline);
        dispatchState.forget();
        dispatchState.inputs(inputs);
        outer.op(Op.DISPATCH, groupsX).pair(groupsY, groupsZ);
    }

    public void timestamp(int query) {
        passes.end(Cause.TIMESTAMP);
        outer.op(Op.TIMESTAMP, query);
    }

    public void copyQueries(int firstQuery, int queryCount, Buffer destination, long offset) {
        accesses.clear();
        accesses.write(destination, offset, (long) queryCount * Long.BYTES);
        transfer()
                .op(Op.COPY_QUERIES, firstQuery)
                .number(queryCount)
                .reference(destination.device)
                .number(offset);
    }

    /** Copies the value of each counter in use. */
    public void copyCounters(Slice destination) {
        if (counts.areInOpenPass()) {
            passes.end(Cause.OCCLUSION_COUNTS);
        }
        accesses.clear();
        accesses.write(destination.buffer(), destination.offset, destination.bytes);
        transfer()
                .op(Op.COPY_COUNTERS, counts.used())
                .reference(destination.buffer().device)
                .number(destination.offset);
    }

    /** Orders all later work after all earlier work, whether or not they conflict. */
    public void fullBarrier() {
        passes.end(Cause.REGION_BARRIER);
        barriers.place();
    }

    private OpStream transfer() {
        return place(Encoder.TRANSFERS);
    }

    /** Makes way in the outer stream for the command whose accesses have been listed. */
    private OpStream place(int work) {
        version++;
        if (passes.isOpen()) {
            if (!paths.hoists) {
                passes.end(Cause.NO_HOISTING);
            } else if (hazards.conflictWithPass(accesses)) {
                hazards.explainConflict(tally, Cause.TRANSFER_CONFLICT);
                passes.end();
            } else {
                tally.count(Counter.HOISTED_COMMANDS);
            }
        }
        if (hazards.conflictWithPending(accesses)) {
            barriers.place();
        }
        hazards.notePending(accesses, work);
        return outer;
    }

    public boolean isEmpty() {
        return outer.length() == 0 && !passes.isOpen();
    }

    public int passCount() {
        return passes.countInBatch();
    }

    public boolean isFull() {
        return outer.sizeBytes() + inner.sizeBytes() >= MAX_BYTES;
    }

    public void submit() {
        passes.end(Cause.SUBMIT);
        replay.into(device.begin(batches.open()));
        batches.submit();
        hazards.fence();
        passes.endBatch();
        outer.reset();
        inner.reset();
        tally.count(Counter.BATCHES);
    }
}
