package dev.drawbridge.planner;

import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The intents that no submitted batch has carried out yet. Draws keep their order; a dispatch is known by its number of groups. */
final class Intents {
    final Queue<Intent> draws = new ConcurrentLinkedQueue<>();
    final Map<Integer, Intent> dispatches = new ConcurrentHashMap<>();

    boolean areAllDone() {
        return draws.isEmpty() && dispatches.isEmpty();
    }
}
