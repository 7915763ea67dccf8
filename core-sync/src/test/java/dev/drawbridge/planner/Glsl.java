package dev.drawbridge.planner;

import dev.drawbridge.ShaderException;
import dev.drawbridge.spi.device.ShaderStage;
import java.nio.IntBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.lwjgl.util.shaderc.Shaderc;

/** Compiles each source once for all fake devices. The library reads a program's bindings from real SPIR-V. */
final class Glsl {
    /** Is never released, since making another costs far more than compiling a shader. */
    private static final long COMPILER = Shaderc.shaderc_compiler_initialize();

    private static final Map<String, int[]> COMPILED = new ConcurrentHashMap<>();

    private Glsl() {}

    static int[] compile(ShaderStage stage, String glsl) {
        return COMPILED.computeIfAbsent(glsl, unused -> runCompiler(stage, glsl))
                .clone();
    }

    private static int[] runCompiler(ShaderStage stage, String glsl) {
        int kind =
                switch (stage) {
                    case VERTEX -> Shaderc.shaderc_vertex_shader;
                    case FRAGMENT -> Shaderc.shaderc_fragment_shader;
                    case COMPUTE -> Shaderc.shaderc_compute_shader;
                };
        long options = Shaderc.shaderc_compile_options_initialize();
        Shaderc.shaderc_compile_options_set_target_env(
                options, Shaderc.shaderc_target_env_vulkan, Shaderc.shaderc_env_version_vulkan_1_2);
        long result = Shaderc.shaderc_compile_into_spv(COMPILER, glsl, kind, "shader", "main", options);
        try {
            if (Shaderc.shaderc_result_get_compilation_status(result) != Shaderc.shaderc_compilation_status_success) {
                throw new ShaderException(Shaderc.shaderc_result_get_error_message(result));
            }
            IntBuffer spirv = Shaderc.shaderc_result_get_bytes(result).asIntBuffer();
            int[] words = new int[spirv.remaining()];
            spirv.get(words);
            return words;
        } finally {
            Shaderc.shaderc_result_release(result);
            Shaderc.shaderc_compile_options_release(options);
        }
    }
}
