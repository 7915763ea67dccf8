package dev.drawbridge.examples.psp;

/** What the GE asks of the emulator's kernel. The commands before it are recorded, but may not have run yet. */
public interface Interrupts {
    /** Lets every list run on. */
    Interrupts IGNORED = new Interrupts() {};

    /**
     * The list has a signal, then an end. The handler may change guest memory and steer the list.
     *
     * @param signal the signal's value, with the behaviour in bits 16 to 23
     * @param end the end's value, where some behaviours keep the low half of an address
     * @return false to pause the list until it is run again
     */
    default boolean signal(DisplayList list, int signal, int end) {
        return true;
    }

    /** The list has a finish with this value, then an end. */
    default void finish(DisplayList list, int value) {}
}
