package dev.drawbridge.record;

import dev.drawbridge.BadCommandException;
import dev.drawbridge.Counter;
import dev.drawbridge.Primitive;
import dev.drawbridge.Recorder;
import dev.drawbridge.memory.internal.AddressSpace;
import dev.drawbridge.memory.internal.Lease;
import dev.drawbridge.spi.Draw;
import dev.drawbridge.spi.Engine;
import dev.drawbridge.spi.PipelineState;
import dev.drawbridge.spi.Tally;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Offers each draw to the engine as a repeat, then as part of a streak, and then in full, checking as much as each way needs. */
final class DrawCommands {
    private final Gate gate;
    private final AddressSpace memory;
    private final Tally tally;
    /** The queries that hold a timestamp. */
    private final BitSet timestamps;

    private final DrawResolver draws = new DrawResolver();
    private @Nullable Lease lastLease;

    DrawCommands(Gate gate, AddressSpace memory, Tally tally, BitSet timestamps) {
        this.gate = gate;
        this.memory = memory;
        this.tally = tally;
        this.timestamps = timestamps;
    }

    void draw(
            RecorderState state,
            Primitive primitive,
            boolean indexed,
            int first,
            int count,
            int baseVertex,
            int firstInstance,
            int instanceCount) {
        boolean plain = !indexed && firstInstance == 0 && instanceCount == 1;
        if (plain && state.inStreak && repeat(state, primitive, first, count)) {
            return;
        }
        Draw draw = state.draw;
        draw.first = first;
        draw.count = count;
        draw.baseVertex = baseVertex;
        draw.firstInstance = firstInstance;
        draw.instanceCount = instanceCount;
        Engine engine = gate.enter();
        try {
            checkAndDraw(state, primitive, indexed, engine);
        } finally {
            state.promises.clear();
            gate.leave();
        }
    }

    private boolean repeat(RecorderState state, Primitive primitive, int first, int count) {
        Engine engine = state.mayRepeat(primitive, first, count) ? gate.enterBriefly() : null;
        if (engine == null) {
            return false;
        }
        try {
            PipelineState known = memory.lease() == lastLease ? state.knownPipeline() : null;
            if (known == null || !engine.repeat(state.draw, known, first, count)) {
                return false;
            }
            state.promises.clear();
            taken(state);
            return true;
        } finally {
            gate.leaveBriefly();
        }
    }

    private void checkAndDraw(RecorderState state, Primitive primitive, boolean indexed, Engine engine) {
        Draw draw = state.draw;
        Lease lease = memory.lease();
        boolean inStreak = state.inStreak && lease == lastLease && !state.promises.aboutPixels;
        boolean follows = inStreak && primitive == draw.primitive && indexed == draw.indexed;
        state.inStreak = false;
        if (!follows) {
            draw.primitive = Objects.requireNonNull(primitive, "primitive");
            draw.indexed = indexed;
            lastLease = lease;
        }
        if (draw.occlusionQuery != Recorder.NO_QUERY && timestamps.get(draw.occlusionQuery)) {
            throw new BadCommandException(
                    "query %d holds a timestamp, and must be reset before it can count".formatted(draw.occlusionQuery));
        }
        engine.begin(lease);
        if (draws.resolveShape(state, follows, engine, lease)) {
            if (!(inStreak && draw.bindings.unlistedMask == 0 && engine.continueStreak(draw, lease))) {
                DrawResolver.resolveMemory(state, lease);
                engine.draw(draw);
            }
            state.inStreak = !state.promises.aboutPixels;
            taken(state);
        }
    }

    private void taken(RecorderState state) {
        state.bindings.forgetChanges();
        tally.count(Counter.DRAWS);
    }
}
