package dev.drawbridge.spi;

import dev.drawbridge.Linkage;
import java.util.List;

/**
 * A program as the emulator gave it: a vertex and a fragment shader, or one compute shader.
 *
 * @param glsl each stage's source without the prelude, or nothing
 * @param spirv each stage's words, or nothing
 * @param linkages one for each stage of SPIR-V, or nothing if all are the default
 */
public record ProgramSource(List<String> glsl, List<int[]> spirv, List<Linkage> linkages) {
    public ProgramSource {
        linkages = linkages.stream().allMatch(Linkage.DEFAULT::equals) ? List.of() : linkages;
    }

    public ProgramSource(List<String> glsl, List<int[]> spirv) {
        this(glsl, spirv, List.of());
    }

    public Linkage linkage(int stage) {
        return linkages.isEmpty() ? Linkage.DEFAULT : linkages.get(stage);
    }

    public boolean isCompute() {
        return glsl.size() + spirv.size() == 1;
    }
}
