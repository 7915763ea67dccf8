package dev.drawbridge.record;

import dev.drawbridge.Program;
import dev.drawbridge.spi.CompiledProgram;
import dev.drawbridge.spi.PipelineState;
import dev.drawbridge.spi.ProgramSource;
import dev.drawbridge.spi.ShaderInterface;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The emulator's hold on a program, with the pipeline states that it has been drawn in. */
final class ProgramHandle implements Program {
    final Gate gate;
    final CompiledProgram compiled;
    final @Nullable ShaderInterface shaders;
    final boolean compute;

    private final Map<FixedState, PipelineState> states = new HashMap<>();
    private @Nullable PipelineState lastState;
    private long lastVersion;

    /** Guarded by the gate. */
    private boolean closed;

    static ProgramHandle compile(Gate gate, ProgramSource source) {
        return gate.call(engine -> {
            CompiledProgram compiled = engine.compile(source);
            gate.sources.put(compiled, source);
            return new ProgramHandle(gate, compiled, source.isCompute());
        });
    }

    private ProgramHandle(Gate gate, CompiledProgram compiled, boolean compute) {
        this.gate = gate;
        this.compiled = compiled;
        this.shaders = compiled.shaderInterface();
        this.compute = compute;
    }

    /** Returns the checked state for a draw with this program. */
    PipelineState stateFor(FixedState fixed) {
        PipelineState state = knownState(fixed);
        if (state == null) {
            state = PipelineStates.derive(fixed, shaders);
            states.put(fixed.copy(), state);
            lastState = state;
        }
        return state;
    }

    /** Returns that state if there has been such a draw, and the program is open. */
    @Nullable
    PipelineState knownState(FixedState fixed) {
        if (lastVersion != fixed.version()) {
            lastState = states.get(fixed);
            lastVersion = fixed.version();
        }
        return lastState;
    }

    boolean isClosed() {
        return closed;
    }

    @Override
    public void close() {
        gate.runIfOpen(engine -> {
            if (!closed) {
                closed = true;
                states.clear();
                lastState = null;
                gate.sources.remove(compiled);
                engine.release(compiled);
            }
        });
    }
}
