package dev.drawbridge.oracle;

import dev.drawbridge.Drawbridge;
import dev.drawbridge.Program;
import dev.drawbridge.memory.GuestMemory;
import java.util.IdentityHashMap;

/** Plays generated scripts on somebody else's device, who gets a turn between the steps. */
public final class ScriptRunner {
    private final Setup setup;
    private final GuestMemory memory;
    private final Drawbridge bridge;
    private final IdentityHashMap<Object, Program> programs = new IdentityHashMap<>();

    public ScriptRunner(Setup setup, GuestMemory memory, Drawbridge bridge) {
        this.setup = setup;
        this.memory = memory;
        this.bridge = bridge;
    }

    /** Runs one script, checked against the interpreter, and leaves nothing of it mapped. */
    public void run(long seed, Runnable afterStep, Runnable atEnd) {
        Script script = new ScriptGenerator(setup, new Dice(seed)).script();
        Guest guest = new Guest(script, memory, bridge, style -> programs.computeIfAbsent(style, this::compile));
        for (Step step : script.steps()) {
            guest.play(step);
            afterStep.run();
        }
        atEnd.run();
        guest.unmapAll();
        guest.compare();
        guest.close();
    }

    private Program compile(Object style) {
        return style instanceof DrawStyle draw
                ? bridge.program(Shaders.vertex(draw), Shaders.fragment(draw))
                : bridge.computeProgram(Shaders.compute((ComputeStyle) style));
    }
}
