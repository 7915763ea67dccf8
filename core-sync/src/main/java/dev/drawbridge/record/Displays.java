package dev.drawbridge.record;

import dev.drawbridge.Display;
import dev.drawbridge.Window;
import dev.drawbridge.memory.internal.AddressSpace;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A device's open displays, which must all be closed before it is. */
final class Displays {
    private final Gate gate;
    private final AddressSpace memory;
    private final Set<Display> open = ConcurrentHashMap.newKeySet();
    private boolean closed;

    Displays(Gate gate, AddressSpace memory) {
        this.gate = gate;
        this.memory = memory;
    }

    synchronized Display open(Window window, int width, int height) {
        if (closed) {
            throw Gate.closedError();
        }
        Display display =
                new WindowDisplay(gate, memory, Objects.requireNonNull(window, "window"), width, height, open::remove);
        open.add(display);
        return display;
    }

    /** Waits for presents that are under way, so the caller must not hold the engine's lock. */
    synchronized void close() {
        closed = true;
        open.forEach(Display::close);
    }
}
