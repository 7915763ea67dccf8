package dev.drawbridge.memory.internal;

import java.util.ArrayList;
import java.util.List;
import org.jetbrains.kotlinx.lincheck.Actor;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionScenario;

/** Makes Lincheck's scenarios from the names of a machine's methods. */
record Scenarios(Class<?> machine, String last) {
    /** Runs some operations, then two threads of them, then the last ones. */
    ExecutionScenario of(String before, String first, String second) throws NoSuchMethodException {
        return new ExecutionScenario(actors(before), List.of(actors(first), actors(second)), actors(last), null);
    }

    private List<Actor> actors(String names) throws NoSuchMethodException {
        List<Actor> actors = new ArrayList<>();
        for (String name : names.split(" ", -1)) {
            if (!name.isEmpty()) {
                actors.add(new Actor(machine.getMethod(name), List.of()));
            }
        }
        return actors;
    }
}
