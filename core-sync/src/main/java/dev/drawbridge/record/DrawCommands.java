package dev.drawbridge.record;

import dev.drawbridge.BadCommandException;
import dev.drawbridge.Counter;
import dev.drawbridge.Primitive;
import dev.drawbridge.Recorder;
import dev.drawbridge.memory.internal.AddressSpace;
import dev.drawbridge.memory.internal.Lease;
import dev.drawbridge.spi.Dirty;
import dev.drawbridge.spi.Draw;
import dev.drawbridge.spi.Engine;
import dev.drawbridge.spi.MissingShaders;
import dev.drawbridge.spi.Tally;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Checks each draw, resolves what is dirty in it, and runs it on the engine under the lock. */
final class DrawCommands {
    private final Gate gate;
    private final AddressSpace memory;
    private final Tally tally;

    /** The queries that hold a timestamp. */
    private final BitSet timestamps;

    private final DrawResolver resolver = new DrawResolver();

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
        Draw draw = state.draw;
        draw.first = first;
        draw.count = count;
        draw.baseVertex = baseVertex;
        draw.firstInstance = firstInstance;
        draw.instanceCount = instanceCount;
        boolean promised = state.promises.areMade();
        if (promised) {
            state.markPromised();
        }
        try {
            state.primitive(primitive, indexed);
            for (MissingShaders missing = run(state); missing != null; missing = run(state)) {
                compile(missing);
            }
        } finally {
            if (promised) {
                state.markPromised();
                state.promises.clear();
            }
        }
    }

    private @Nullable MissingShaders run(RecorderState state) {
        Draw draw = state.draw;
        Engine engine = gate.enter();
        try {
            if (draw.occlusionQuery != Recorder.NO_QUERY && timestamps.get(draw.occlusionQuery)) {
                throw holdsTimestamp(draw.occlusionQuery);
            }
            Lease lease = memory.lease();
            state.lease(lease);
            engine.begin(lease);
            if (resolver.resolve(state, engine, lease)) {
                engine.draw(draw);
                state.bindings.dirty &= ~draw.used;
                tally.count(Counter.DRAWS);
            }
            return null;
        } catch (MissingShaders missing) {
            return missing;
        } catch (RuntimeException refusal) {
            // Slots share their sources, so one that failed to resolve may have spoilt another.
            state.bindings.dirty = Dirty.ALL;
            throw refusal;
        } finally {
            resolver.rewrites.restore(draw);
            gate.leave();
        }
    }

    private void compile(MissingShaders missing) {
        gate.withoutLock(unused -> {
            missing.compile();
            return missing;
        });
    }

    private static BadCommandException holdsTimestamp(int query) {
        return new BadCommandException(
                "query %d holds a timestamp, and must be reset before it can count".formatted(query));
    }
}
