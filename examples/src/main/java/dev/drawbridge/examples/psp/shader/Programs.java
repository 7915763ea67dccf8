package dev.drawbridge.examples.psp.shader;

import dev.drawbridge.Drawbridge;
import dev.drawbridge.Program;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;

/** Compiles a program for each set of features when it is first needed. They serve any game on their device. */
public final class Programs implements AutoCloseable {
    private final Drawbridge bridge;
    private final String vertex = Glsl.source("main.vert");
    private final String fragment = Glsl.source("main.frag");
    private final Int2ObjectMap<Program> compiled = new Int2ObjectOpenHashMap<>();

    public Programs(Drawbridge bridge) {
        this.bridge = bridge;
    }

    public Program with(int features) {
        Program program = compiled.get(features);
        if (program == null) {
            String definitions = Glsl.definitions(features);
            program = bridge.program(definitions + vertex, definitions + fragment);
            compiled.put(features, program);
        }
        return program;
    }

    @Override
    public void close() {
        compiled.values().forEach(Program::close);
    }
}
