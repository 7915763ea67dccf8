package dev.drawbridge.planner;

import dev.drawbridge.Counters;
import dev.drawbridge.Drawbridge;
import dev.drawbridge.Options;
import dev.drawbridge.Promises;
import dev.drawbridge.Recorder;
import dev.drawbridge.Rect;
import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import dev.drawbridge.format.Limits;
import dev.drawbridge.planner.Command.Geometry;
import dev.drawbridge.planner.Ram.Range;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An emulator on a fake device. It keeps to the contract, and tells the device its intents. */
final class Guest implements AutoCloseable {
    /** What a draw promises. The vertex range is all that an index can name. */
    record Promised(@Nullable Rect covered, @Nullable Rect sampled, boolean noOverlap, boolean vertexRange) {
        static final Promised NOTHING = new Promised(null, null, false, false);
    }

    final FakeDevice device;
    final Ram ram;
    final CallLog log = new CallLog();
    final Recorder recorder;
    final State state;

    private final Drawbridge bridge;
    private final List<String> ownFaults = new ArrayList<>();

    Guest(Gpu gpu, Options options, long seed) {
        device = new FakeDevice(gpu, seed);
        ram = new Ram(device.host.bytes);
        bridge = Drawbridge.builder(ram.memory).backend(device).options(options).open();
        recorder = log.around(bridge.recorder());
        state = new State(recorder, shader -> shader.compile(bridge));
    }

    /** Returns all that has been found wrong so far. */
    List<String> faults() {
        List<String> faults = new ArrayList<>(device.faults());
        faults.addAll(ownFaults);
        return faults;
    }

    Counters totals() {
        return bridge.totals();
    }

    /** Returns null, and draws nothing, where the contract does not say what the draw would do. */
    @Nullable
    Command draw(Geometry geometry, Promised promised) {
        boolean promises = !promised.equals(Promised.NOTHING);
        Command command = new Command(ram, state, log.nextNumber() + (promises ? 1 : 0), geometry);
        if (!command.isDefined()) {
            return null;
        }
        if (promises) {
            promise(promised, geometry, command.intent);
        }
        device.intents.draws.add(command.intent);
        if (geometry.indexed()) {
            recorder.drawIndexed(
                    geometry.primitive(),
                    geometry.first(),
                    geometry.count(),
                    geometry.baseVertex(),
                    0,
                    geometry.instances());
        } else {
            recorder.draw(geometry.primitive(), geometry.first(), geometry.count(), 0, geometry.instances());
        }
        command.writes.forEach(ram::noteUnknown);
        return command;
    }

    private void promise(Promised promised, Geometry geometry, Intent intent) {
        log.add("promise", promised);
        Promises to = bridge.recorder().promise();
        if (promised.covered != null) {
            intent.covered = promised.covered;
            to.bounds(intent.covered.x(), intent.covered.y(), intent.covered.width(), intent.covered.height());
        }
        if (promised.sampled != null && state.texture instanceof Surface) {
            intent.sampled = promised.sampled;
            to.readsWithin(0, intent.sampled.x(), intent.sampled.y(), intent.sampled.width(), intent.sampled.height());
        }
        if (promised.noOverlap) {
            intent.noOverlap = true;
            to.noOverlap();
        }
        if (promised.vertexRange && geometry.indexed()) {
            to.vertexRange(geometry.baseVertex(), Ram.INDEX_LIMIT);
        }
    }

    /** As {@link #draw}. */
    @Nullable
    Command dispatch() {
        Command command = new Command(ram, state, log.nextNumber(), null);
        if (!command.isDefined()) {
            return null;
        }
        int groups = 1 + command.intent.call % Limits.GROUPS_PER_AXIS;
        device.intents.dispatches.put(groups, command.intent);
        recorder.dispatch(groups, 1, 1);
        command.writes.forEach(ram::noteUnknown);
        return command;
    }

    void blit(Surface source, Rect from, Surface destination, Rect to) {
        Intent intent = new Intent(log.nextNumber());
        intent.targetMask = 1;
        intent.sampled = from;
        device.intents.draws.add(intent);
        recorder.blit(source, from, destination, to, Sampler.Filter.NEAREST);
        ram.noteUnknown(Command.rangeOf(destination));
    }

    void clearColor() {
        recorder.clearColor(0, 1, 0, 0, 0);
        ram.noteUnknown(Command.rangeOf(state.colors[0]));
    }

    void clearDepth() {
        recorder.clearDepth(1);
        ram.noteUnknown(Command.rangeOf(state.depth));
    }

    void copyQuery(int query, long address) {
        recorder.copyQueries(query, 1, address);
        ram.noteUnknown(new Range(address, Long.BYTES));
    }

    void copy(long source, Range destination) {
        recorder.copy(source, destination.address(), destination.sizeBytes());
        ram.noteCopied(source, destination);
    }

    void fill(Range range, int pattern) {
        recorder.fill(range.address(), range.sizeBytes(), pattern);
        byte[] values = new byte[range.sizeBytes()];
        for (int i = 0; i < values.length; i++) {
            values[i] = (byte) (pattern >> (i % Integer.BYTES * Byte.SIZE));
        }
        ram.noteWritten(range.address(), values);
    }

    void upload(long address, byte[] values) {
        recorder.upload(address, ByteBuffer.wrap(values));
        ram.noteWritten(address, values);
    }

    void store(long address, byte[] values) {
        if (ram.isInFencedBank(address)) {
            finish();
        }
        log.add("store", address, values.length);
        ram.store(address, values);
    }

    void acquire(Range range) {
        log.add("acquire", range.address(), range.sizeBytes());
        long wrong = ram.acquireAndCompare(range);
        if (wrong >= 0) {
            ownFaults.add("call %d: the acquired byte at 0x%x is wrong".formatted(log.nextNumber() - 1, wrong));
        }
    }

    void switchBank() {
        log.add("switchBank");
        ram.switchBank();
    }

    /** Submits, and waits for all batches. */
    void finish() {
        bridge.await(recorder.submit());
        log.add("await");
        if (!device.intents.areAllDone()) {
            ownFaults.add(
                    "call %d: a draw or dispatch before it never reached the device".formatted(log.nextNumber() - 1));
        }
    }

    @Override
    public void close() {
        bridge.close();
    }
}
