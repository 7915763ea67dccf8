package dev.drawbridge.oracle;

import java.util.List;

/** One thing that a guest does. It prints as one line of a script. */
interface Step {

    /** Returns plainer steps to try in its place while shrinking. */
    default List<Step> simpler() {
        return List.of();
    }

    /** Something for the GPU. */
    interface Command extends Step {
        void interpret(Effect effect);

        void record(Guest guest, Effect effect);
    }

    /** Something that the CPU does. */
    interface Action extends Step {
        /** Is false once shrinking has dropped a step that this one builds on. */
        default boolean isPossible(FlatMemory memory) {
            return true;
        }

        default void interpret(FlatMemory memory) {}

        /** Is called after {@link #interpret}. */
        void play(Guest guest);
    }
}
