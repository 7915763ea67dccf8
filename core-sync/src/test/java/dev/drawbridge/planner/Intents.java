package dev.drawbridge.planner;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The intents that no submitted batch has carried out yet. A dispatch may overtake draws, so each kind has its own order. */
final class Intents {
    final Queue<Intent> draws = new ConcurrentLinkedQueue<>();
    final Queue<Intent> dispatches = new ConcurrentLinkedQueue<>();

    boolean areAllDone() {
        return draws.isEmpty() && dispatches.isEmpty();
    }
}
