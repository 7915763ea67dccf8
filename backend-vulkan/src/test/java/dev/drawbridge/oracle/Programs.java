package dev.drawbridge.oracle;

import dev.drawbridge.Drawbridge;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Program;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Compiles styles on one device. Those that differ only in pipeline state get the same program. */
final class Programs {
    private final Drawbridge bridge;
    private final IdentityHashMap<DrawStyle, Program> byDrawStyle = new IdentityHashMap<>();
    private final Map<List<String>, Program> bySources = new HashMap<>();
    private final Map<ComputeStyle, Program> byComputeStyle = new HashMap<>();

    /** Raw SPIR-V knows nothing of a render scale. */
    private final boolean mayBeRaw;

    Programs(Drawbridge bridge, Options options) {
        mayBeRaw = options.get(Option.RENDER_SCALE) == 1;
        this.bridge = bridge;
    }

    Program of(DrawStyle style) {
        return byDrawStyle.computeIfAbsent(
                style,
                unused -> bySources.computeIfAbsent(
                        List.of(Shaders.vertex(style), Shaders.fragment(style)),
                        sources -> bridge.program(sources.get(0), sources.get(1))));
    }

    Program of(ComputeStyle style) {
        return byComputeStyle.computeIfAbsent(style, unused -> {
            String glsl = Shaders.compute(style);
            return mayBeRaw && glsl.hashCode() % 2 == 0 ? Generated.compute(bridge, glsl) : bridge.computeProgram(glsl);
        });
    }
}
