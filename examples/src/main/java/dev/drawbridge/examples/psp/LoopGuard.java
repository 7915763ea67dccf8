package dev.drawbridge.examples.psp;

import dev.drawbridge.examples.psp.chip.BadListException;

/**
 * Ends a run that would never end. By Brent's method, it marks the list's place after 1, 2, 4, 8 and so on jumps, and
 * sees whether the list comes back there. Calls that multiply without a loop are caught by a limit on the run's length.
 */
final class LoopGuard {
    private static final int MAX_COMMANDS = 1 << 24;

    /** For a loop with a transfer or a signal, which may rewrite its jump. */
    private static final int MAX_ROUNDS = 64;

    private final DisplayList mark = new DisplayList(0);
    private int markedBase;
    private int jumps;
    private int rounds;
    private boolean mayHaveChanged;
    private int commands;

    void startRun() {
        commands = 0;
        jumps = 0;
    }

    void listMayHaveChanged() {
        mayHaveChanged = true;
    }

    void countCommand() {
        if (++commands > MAX_COMMANDS) {
            throw new BadListException("it has run " + MAX_COMMANDS + " commands with no end or stall");
        }
    }

    void jumped(DisplayList list, int base) {
        boolean isBack = jumps > 0 && base == markedBase && list.isAtSamePlace(mark);
        if (isBack && (!mayHaveChanged || ++rounds == MAX_ROUNDS)) {
            throw new BadListException("it loops for ever");
        }
        if (Integer.bitCount(++jumps) == 1) {
            mark.copyPlace(list);
            markedBase = base;
            rounds = 0;
            mayHaveChanged = false;
        }
    }
}
