package dev.drawbridge.vulkan.internal;

import static org.lwjgl.system.MemoryUtil.nmemCallocChecked;
import static org.lwjgl.system.MemoryUtil.nmemFree;

import java.util.ArrayDeque;
import java.util.Deque;

/** Owns what has been made so far, and releases it in reverse order. */
final class Teardown implements AutoCloseable {
    private final Deque<Runnable> steps = new ArrayDeque<>();

    void add(Runnable release) {
        steps.push(release);
    }

    /** Returns the address of zeroed native memory that lasts until the teardown. */
    long allocate(int bytes) {
        long address = nmemCallocChecked(1, bytes);
        add(() -> nmemFree(address));
        return address;
    }

    /** Moves everything to a new owner, so that leaving a {@code try} block normally releases nothing. */
    Teardown handOver() {
        Teardown owner = new Teardown();
        owner.steps.addAll(steps);
        steps.clear();
        return owner;
    }

    /** Runs every step, even after one has thrown. */
    @Override
    public void close() {
        Runnable step = steps.poll();
        if (step != null) {
            try {
                step.run();
            } finally {
                close();
            }
        }
    }
}
