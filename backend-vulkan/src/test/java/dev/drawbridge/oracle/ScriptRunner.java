package dev.drawbridge.oracle;

import dev.drawbridge.Drawbridge;
import dev.drawbridge.memory.GuestMemory;

/** Plays generated scripts on somebody else's device, who gets a turn between the steps. */
public final class ScriptRunner {
    private final Setup setup;
    private final GuestMemory memory;
    private final Drawbridge bridge;
    private final Programs programs;

    public ScriptRunner(Setup setup, GuestMemory memory, Drawbridge bridge) {
        this.setup = setup;
        this.memory = memory;
        this.bridge = bridge;
        programs = new Programs(bridge, setup.options());
    }

    /** Runs one script, checked against the interpreter, and leaves nothing of it mapped. */
    public void run(long seed, Runnable afterStep, Runnable atEnd) {
        Script script = new ScriptGenerator(setup, new Dice(seed)).script();
        Guest guest = new Guest(script, memory, bridge, programs);
        for (Step step : script.steps()) {
            guest.play(step);
            afterStep.run();
        }
        atEnd.run();
        guest.unmapAll();
        guest.compare();
        guest.close();
    }
}
