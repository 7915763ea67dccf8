package dev.drawbridge.agx.model;

import java.util.ArrayList;
import java.util.List;

/** What one launch, draw or timestamp touches, and what it must see. */
final class Task {
    final long number;
    final String name;
    final List<Touch> reads = new ArrayList<>();
    final List<Touch> writes = new ArrayList<>();

    /** The truth for the bytes read. */
    final Runs expected = new Runs(0);

    /** So that a read which is stale in several schedules counts once. */
    boolean reported;

    Task(long number, String name) {
        this.number = number;
        this.name = name;
    }
}
