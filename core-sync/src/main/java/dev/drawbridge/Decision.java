package dev.drawbridge;

/** Something costly that the planner did for one command of a {@link Replay}. The wording of texts may change. */
public interface Decision {
    enum Kind {
        PASS_BREAK,
        COPY,
        SNAPSHOT,
        STALL,
        /** Drawn pixels were turned back into guest bytes. */
        FLUSH
    }

    Kind kind();

    /** Says why, in words that are the same for every decision with this cause. */
    String cause();

    /** Says what the emulator could change. */
    String advice();

    /** Returns the frame, counted from 0. */
    long frame();

    /** Returns the command's place in its frame, counted from 0. */
    long commandIndex();

    /** Returns the kind of command, such as {@code draw} or {@code acquire}. */
    String command();

    /** Returns the guest address of the first byte concerned; where the bytes have aliases, one of them. */
    long address();

    /** Returns the distance from there to past the last byte concerned; 0 if the cause lies in no guest bytes. */
    long sizeBytes();
}
