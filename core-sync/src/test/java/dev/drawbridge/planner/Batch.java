package dev.drawbridge.planner;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** What a submitted batch holds until it is complete: its resources, the bytes that it touches, and those that it has written. */
final class Batch {
    /** An op cannot be run as it was recorded. */
    static final class Malformed extends RuntimeException {
        private static final long serialVersionUID = 1;

        Malformed(String message) {
            super(message);
        }
    }

    final long ticket;

    private final Consumer<String> faults;
    private final List<Runnable> writes = new ArrayList<>();

    /** Each touch of memory, with the bytes that the CPU should go on seeing there. */
    private final Map<Touch, byte[]> held = new LinkedHashMap<>();

    Batch(long ticket, Consumer<String> faults) {
        this.ticket = ticket;
        this.faults = faults;
    }

    void fault(String what) {
        faults.accept("batch %d: %s".formatted(ticket, what));
    }

    void use(Fakes.Resource resource) {
        if (resource.destroyed) {
            throw new Malformed(resource + " is used after it was destroyed");
        }
        resource.lastUse = ticket;
    }

    void use(Touch touch) {
        use(touch.resource());
        if (!touch.isInBounds()) {
            throw new Malformed(touch + " is out of bounds");
        }
        if (touch.place() instanceof Memory) {
            held.computeIfAbsent(touch, unused -> new byte[(int) (touch.right() - touch.left())]);
        }
    }

    void write(Fakes.Buffer buffer, long offset, byte[] values) {
        writes.add(buffer.memory.write(buffer.start + (int) offset, values, ticket));
    }

    /** Notes what the touched bytes are now. */
    void remember() {
        held.forEach((touch, bytes) -> memoryOf(touch).get((int) touch.left(), bytes));
    }

    void checkUnchanged() {
        held.forEach((touch, bytes) -> {
            int changed =
                    memoryOf(touch).slice((int) touch.left(), bytes.length).mismatch(ByteBuffer.wrap(bytes));
            if (changed >= 0) {
                fault("the CPU wrote byte %d before the batch was complete, under its %s"
                        .formatted(touch.left() + changed, touch));
                memoryOf(touch).get((int) touch.left(), bytes);
            }
        });
    }

    void complete() {
        writes.forEach(Runnable::run);
    }

    private static ByteBuffer memoryOf(Touch touch) {
        return ((Memory) touch.place()).bytes;
    }
}
