package dev.drawbridge.examples.psp;

import dev.drawbridge.examples.psp.chip.BadListException;

/**
 * Ends a run that would never end. A list that comes back to the same place with nothing changed is caught within a
 * few rounds, by Brent's method. One that has itself rewritten on the way is caught by a limit on its length.
 */
final class LoopGuard {
    private static final int MAX_COMMANDS = 1 << 24;

    private final DisplayList mark = new DisplayList(0);
    private int markedBase;
    private int jumps;
    private int commands;

    void startRun() {
        commands = 0;
        listMayHaveChanged();
    }

    void listMayHaveChanged() {
        jumps = 0;
    }

    void countCommand() {
        if (++commands > MAX_COMMANDS) {
            throw new BadListException("it has run " + MAX_COMMANDS + " commands with no end or stall");
        }
    }

    void jumped(DisplayList list, int base) {
        if (jumps > 0 && base == markedBase && list.isAtSamePlace(mark)) {
            throw new BadListException("it loops for ever");
        }
        if (Integer.bitCount(++jumps) == 1) {
            mark.copyPlace(list);
            markedBase = base;
        }
    }
}
