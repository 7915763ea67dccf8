package dev.drawbridge.examples.psp;

import dev.drawbridge.examples.psp.chip.BadListException;
import dev.drawbridge.examples.psp.chip.PspMemory;
import java.util.Arrays;

/** How far a display list has run. The emulator's kernel keeps one for each list in its queue. */
public final class DisplayList {
    /** For {@link PspGpu#run}: the list is complete. */
    public static final int NO_STALL = 0;

    static final int WORD_ADDRESS = PspMemory.ADDRESS_MASK & ~3;

    private static final int MAX_CALLS = 32;

    /** Of the next command. */
    int address;

    /** Is added to the addresses that commands name. */
    int offset;

    /** The command before the next, which says what an end means. */
    int previous;

    boolean finished;

    /** The address and offset to return to, for each open call. */
    private final long[] returns = new long[MAX_CALLS];

    private int calls;

    public DisplayList(int address) {
        restart(address);
    }

    /** Makes this a list that has not run yet. */
    public void restart(int start) {
        jump(start);
        offset = 0;
        previous = 0;
        calls = 0;
        finished = false;
    }

    /** Returns the address of the next command. */
    public int address() {
        return address;
    }

    /** This and the next two are also for the signals by which a list asks the kernel to steer it. */
    public void jump(int target) {
        address = target & WORD_ADDRESS;
    }

    public void call(int target) {
        if (calls == MAX_CALLS) {
            throw new BadListException("calls are nested more than " + MAX_CALLS + " deep");
        }
        returns[calls++] = (long) offset << 32 | address;
        jump(target);
    }

    /** Does nothing outside a call. */
    public void returnFromCall() {
        if (calls > 0) {
            calls--;
            address = (int) returns[calls];
            offset = (int) (returns[calls] >> 32);
        }
    }

    void copyPlace(DisplayList other) {
        address = other.address;
        offset = other.offset;
        calls = other.calls;
        System.arraycopy(other.returns, 0, returns, 0, calls);
    }

    boolean isAtSamePlace(DisplayList other) {
        return address == other.address
                && offset == other.offset
                && Arrays.equals(returns, 0, calls, other.returns, 0, other.calls);
    }
}
