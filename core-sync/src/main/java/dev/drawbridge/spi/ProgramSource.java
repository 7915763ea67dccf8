package dev.drawbridge.spi;

import java.util.List;

/**
 * A program as the emulator gave it: a vertex and a fragment shader, or one compute shader.
 *
 * @param glsl each stage's source without the prelude, or nothing
 * @param spirv each stage's words, or nothing
 */
public record ProgramSource(List<String> glsl, List<int[]> spirv) {

    public boolean isCompute() {
        return glsl.size() + spirv.size() == 1;
    }
}
