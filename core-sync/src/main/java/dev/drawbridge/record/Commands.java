package dev.drawbridge.record;

import dev.drawbridge.BadCommandException;
import dev.drawbridge.Counter;
import dev.drawbridge.Format;
import dev.drawbridge.Primitive;
import dev.drawbridge.Surface;
import dev.drawbridge.memory.internal.AddressSpace;
import dev.drawbridge.memory.internal.Lease;
import dev.drawbridge.spi.ClearValue;
import dev.drawbridge.spi.Draw;
import dev.drawbridge.spi.Engine;
import dev.drawbridge.spi.Limits;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.Scalar;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.Span;
import dev.drawbridge.spi.SurfaceBinding;
import dev.drawbridge.spi.Tally;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;

/** Checks each command's own arguments, and runs it on the engine under the lock. */
final class Commands {
    private final Gate gate;
    private final AddressSpace memory;
    private final Tally tally;
    private final FrameCounts frames;

    private final DrawPromises promises = new DrawPromises();
    private final DrawResolver draws = new DrawResolver(promises);
    private final Span source = new Span();
    private final Span destination = new Span();
    private final ClearValue clear = new ClearValue();
    private final BitSet signalledEvents = new BitSet(Limits.EVENTS);

    Commands(Gate gate, AddressSpace memory, Tally tally, FrameCounts frames) {
        this.gate = gate;
        this.memory = memory;
        this.tally = tally;
        this.frames = frames;
    }

    DrawPromises promises() {
        return promises;
    }

    /** The lease is taken under the lock, so an unmap that the command misses will find the command's pins. */
    private Lease begin(Engine engine) {
        Lease lease = memory.lease();
        engine.begin(lease);
        return lease;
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
        Engine engine = gate.enter();
        try {
            Draw draw = state.draw;
            draw.primitive = Objects.requireNonNull(primitive, "primitive");
            draw.indexed = indexed;
            draw.first = first;
            draw.count = count;
            draw.baseVertex = baseVertex;
            draw.firstInstance = firstInstance;
            draw.instanceCount = instanceCount;
            if (draws.resolve(state, engine, begin(engine))) {
                engine.draw(draw);
                tally.count(Counter.DRAWS);
            }
        } finally {
            promises.clear();
            gate.leave();
        }
    }

    void dispatch(RecorderState state, int groupsX, int groupsY, int groupsZ) {
        long groups = (long) Limits.check("groupsX", groupsX, 0, Limits.GROUPS_PER_AXIS)
                * Limits.check("groupsY", groupsY, 0, Limits.GROUPS_PER_AXIS)
                * Limits.check("groupsZ", groupsZ, 0, Limits.GROUPS_PER_AXIS);
        Limits.check("the number of work groups", groups, 0, Limits.GROUPS);
        Engine engine = gate.enter();
        try {
            ProgramHandle program = state.program(true);
            if (groups > 0) {
                BindingResolver.resolve(state, program, DrawPromises.NONE, begin(engine));
                engine.dispatch(state.bindings, groupsX, groupsY, groupsZ);
                tally.count(Counter.DISPATCHES);
            }
        } finally {
            gate.leave();
        }
    }

    void clearColor(RecorderState state, int slot, double red, double green, double blue, double alpha) {
        Limits.checkSlot("colour slot", slot, Limits.COLOR_SLOTS);
        Format format = targetToClear(state, slot).format();
        clear.aspects = ClearValue.COLOR;
        clear.words[0] = channelBits(format, red);
        clear.words[1] = channelBits(format, green);
        clear.words[2] = channelBits(format, blue);
        clear.words[3] = channelBits(format, alpha);
        clear(state, slot);
    }

    /** GPUs disagree on integers that do not fit a channel, so they are clamped here. */
    private static int channelBits(Format format, double value) {
        long values = 1L
                << switch (format) {
                    case R8_UINT, RG8_UINT, RGBA8_UINT, RGBA8_SINT -> 8;
                    case R16_UINT, RG16_UINT, RGBA16_UINT -> 16;
                    default -> 32;
                };
        return switch (Scalar.of(format)) {
            case FLOAT -> Float.floatToRawIntBits((float) value);
            case UINT -> (int) Math.max(0, Math.min(values - 1, (long) value));
            case SINT -> (int) Math.max(-values / 2, Math.min(values / 2 - 1, (long) value));
        };
    }

    void clearDepth(RecorderState state, float depth) {
        if (!RecorderState.isDepth(depth)) {
            throw new BadCommandException("the depth to clear to is " + depth + ", outside the limit of 0 to 1");
        }
        targetToClear(state, Limits.DEPTH_SLOT);
        clear.aspects = ClearValue.DEPTH;
        clear.words[1] = 0;
        clear.words[0] = Float.floatToRawIntBits(depth);
        clear(state, Limits.DEPTH_SLOT);
    }

    void clearStencil(RecorderState state, int value) {
        Surface target = targetToClear(state, Limits.DEPTH_SLOT);
        if (!target.format().hasStencil()) {
            throw new BadCommandException("the depth target has no stencil to clear: it is " + target);
        }
        clear.aspects = ClearValue.STENCIL;
        // Vulkan checks the depth even where it is not cleared.
        clear.words[0] = 0;
        clear.words[1] = Limits.check("the stencil to clear to", value, 0, 0xFF);
        clear(state, Limits.DEPTH_SLOT);
    }

    private static Surface targetToClear(RecorderState state, int slot) {
        if (!Slots.has(state.targetsBound, slot)) {
            throw new BadCommandException(state.draw.targets[slot].name + " cannot be cleared: it is not bound");
        }
        return state.draw.targets[slot].surface();
    }

    private void clear(RecorderState state, int slot) {
        SurfaceBinding target = state.draw.targets[slot];
        long rect = Rects.intersection(
                state.scissor,
                Rects.ofSize(0, 0, target.surface().width(), target.surface().height()));
        if (rect == Rects.EMPTY) {
            return;
        }
        Engine engine = gate.enter();
        try {
            target.resolve(begin(engine), true);
            engine.clear(slot, target, rect, clear);
        } finally {
            gate.leave();
        }
    }

    void copy(long sourceAddress, long destinationAddress, long sizeBytes) {
        Engine engine = gate.enter();
        try {
            if (sizeBytes != 0) {
                Lease lease = begin(engine);
                source.resolve(lease, "copy source", sourceAddress, sizeBytes, false);
                destination.resolve(lease, "copy destination", destinationAddress, sizeBytes, true);
                engine.copy(source, destination);
            }
        } finally {
            gate.leave();
        }
    }

    void fill(long address, long sizeBytes, int pattern) {
        Engine engine = gate.enter();
        try {
            if (sizeBytes != 0) {
                destination.resolve(begin(engine), "fill", address, sizeBytes, true);
                engine.fill(destination, pattern);
            }
        } finally {
            gate.leave();
        }
    }

    void upload(long address, ByteBuffer data) {
        Engine engine = gate.enter();
        try {
            if (data.hasRemaining()) {
                destination.resolve(begin(engine), "upload", address, data.remaining(), true);
                engine.upload(data, destination);
            }
        } finally {
            gate.leave();
        }
    }

    void hostReadBarrier(long address, long sizeBytes) {
        Engine engine = gate.enter();
        try {
            if (sizeBytes != 0) {
                source.resolve(begin(engine), "host-read barrier", address, sizeBytes, false);
                engine.hostReadBarrier(source);
            }
        } finally {
            gate.leave();
        }
    }

    void copyQueries(int firstQuery, int queryCount, long address) {
        Limits.checkSlot("first query", firstQuery, Limits.QUERIES);
        Limits.check("query count", queryCount, 0, Limits.QUERIES - firstQuery);
        Engine engine = gate.enter();
        try {
            if (queryCount != 0) {
                destination.resolve(begin(engine), "query copy", address, (long) queryCount * Long.BYTES, true);
                engine.copyQueries(firstQuery, queryCount, destination);
            }
        } finally {
            gate.leave();
        }
    }

    void signalEvent(int event) {
        Limits.checkSlot("event", event, Limits.EVENTS);
        mark(Engine::signalEvent, event);
        signalledEvents.set(event);
    }

    void waitEvent(int event) {
        Limits.checkSlot("event", event, Limits.EVENTS);
        if (!signalledEvents.get(event)) {
            throw new BadCommandException("event " + event + " has never been signalled, so the wait would not end");
        }
        mark(Engine::waitEvent, event);
    }

    void timestamp(int query) {
        Limits.checkSlot("query", query, Limits.QUERIES);
        mark(Engine::timestamp, query);
    }

    /** Runs a command that names no memory. */
    void mark(Consumer<Engine> command) {
        Engine engine = gate.enter();
        try {
            begin(engine);
            command.accept(engine);
        } finally {
            gate.leave();
        }
    }

    private void mark(ObjIntConsumer<Engine> command, int argument) {
        Engine engine = gate.enter();
        try {
            begin(engine);
            command.accept(engine, argument);
        } finally {
            gate.leave();
        }
    }

    long submit(boolean endsFrame) {
        Engine engine = gate.enter();
        try {
            long ticket = endsFrame ? engine.endFrame() : engine.submit();
            if (endsFrame) {
                engine.publishCounts();
                frames.endFrame();
            }
            return ticket;
        } finally {
            gate.leave();
        }
    }
}
