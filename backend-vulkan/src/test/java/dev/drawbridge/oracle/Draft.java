package dev.drawbridge.oracle;

import dev.drawbridge.oracle.Effect.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A script as it grows. Each step is interpreted as it is added, so that most commands are valid and a few are rejected. */
final class Draft {
    static final int ATTEMPTS = 8;

    final Setup setup;
    final Dice dice;
    final MappingGenerator mappings;
    final FlatMemory memory;
    final Places places;
    final ShadedGenerator shaded;

    private final List<Step> steps = new ArrayList<>();
    private List<Extent> lastUsed = List.of();

    Draft(Setup setup, Dice dice, boolean plainMemory) {
        this.setup = setup;
        this.dice = dice;
        mappings = new MappingGenerator(dice, plainMemory);
        memory = new FlatMemory(mappings.base, mappings.rams);
        places = new Places(dice, memory, setup.allowsAnySide());
        shaded = new ShadedGenerator(dice, places);
        mappings.firstMappings().forEach(this::act);
        places.chooseHotSpots();
    }

    void act(Step.Action action) {
        if (action.isPossible(memory)) {
            action.interpret(memory);
            steps.add(action);
        }
    }

    void misuse() {
        steps.add(dice.pick(Commands.Misuse.class));
    }

    /** Adds the first valid command that the supplier comes up with, and now and then a rejected one before it. */
    <T extends Step.Command> @Nullable T attempt(int attempts, Supplier<T> supplier) {
        for (int i = 0; i < attempts; i++) {
            T command = supplier.get();
            Effect effect = new Effect(memory);
            command.interpret(effect);
            Verdict verdict = effect.verdict();
            boolean dull = command instanceof Draw && effect.writesNothing() && i + 1 < attempts && dice.percent(85);
            if (verdict == Verdict.ACCEPTED && !dull) {
                effect.commit();
                places.noteUsed(effect.used);
                lastUsed = effect.used;
                steps.add(command);
                return command;
            }
            if (verdict == Verdict.REJECTED && dice.percent(25)) {
                steps.add(command);
            }
        }
        return null;
    }

    /** Returns the ranges that the last valid command bound. */
    List<Extent> lastUsed() {
        return lastUsed;
    }

    Script script() {
        return new Script(setup, mappings.base, mappings.rams, steps);
    }
}
