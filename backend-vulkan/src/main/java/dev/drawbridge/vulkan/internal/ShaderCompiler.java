package dev.drawbridge.vulkan.internal;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.system.MemoryUtil.NULL;
import static org.lwjgl.system.MemoryUtil.memFree;
import static org.lwjgl.system.MemoryUtil.memIntBuffer;
import static org.lwjgl.system.MemoryUtil.memUTF8;
import static org.lwjgl.util.shaderc.Shaderc.nshaderc_result_get_bytes;
import static org.lwjgl.util.shaderc.Shaderc.shaderc_compilation_status_success;
import static org.lwjgl.util.shaderc.Shaderc.shaderc_compile_into_spv;
import static org.lwjgl.util.shaderc.Shaderc.shaderc_compile_options_initialize;
import static org.lwjgl.util.shaderc.Shaderc.shaderc_compile_options_set_optimization_level;
import static org.lwjgl.util.shaderc.Shaderc.shaderc_compile_options_set_target_env;
import static org.lwjgl.util.shaderc.Shaderc.shaderc_compiler_initialize;
import static org.lwjgl.util.shaderc.Shaderc.shaderc_compute_shader;
import static org.lwjgl.util.shaderc.Shaderc.shaderc_env_version_vulkan_1_2;
import static org.lwjgl.util.shaderc.Shaderc.shaderc_fragment_shader;
import static org.lwjgl.util.shaderc.Shaderc.shaderc_optimization_level_zero;
import static org.lwjgl.util.shaderc.Shaderc.shaderc_result_get_compilation_status;
import static org.lwjgl.util.shaderc.Shaderc.shaderc_result_get_error_message;
import static org.lwjgl.util.shaderc.Shaderc.shaderc_result_get_length;
import static org.lwjgl.util.shaderc.Shaderc.shaderc_target_env_vulkan;
import static org.lwjgl.util.shaderc.Shaderc.shaderc_vertex_shader;

import dev.drawbridge.DeviceException;
import dev.drawbridge.ShaderException;
import dev.drawbridge.spi.device.ShaderStage;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.function.LongConsumer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.util.shaderc.Shaderc;

/** Compiles GLSL with shaderc. Optimising is left to the driver, so the SPIR-V keeps its names and declarations. */
final class ShaderCompiler {
    /**
     * Lasts as long as the process, like the library that it is part of; any thread may use it. Releasing the last compiler
     * drops the tables of built-in symbols, and building them again costs far more than compiling a shader.
     */
    private static final long COMPILER = shaderc_compiler_initialize();

    private ShaderCompiler() {}

    static int[] compile(ShaderStage stage, String glsl) {
        try (MemoryStack stack = stackPush();
                Teardown teardown = new Teardown()) {

            long options =
                    own(shaderc_compile_options_initialize(), Shaderc::shaderc_compile_options_release, teardown);
            shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_2);
            shaderc_compile_options_set_optimization_level(options, shaderc_optimization_level_zero);
            // A source can be larger than the stack.
            ByteBuffer source = memUTF8(glsl, false);
            teardown.add(() -> memFree(source));
            String name = stage.name().toLowerCase(Locale.ROOT);
            long result = own(
                    shaderc_compile_into_spv(
                            nonNull(COMPILER), source, kind(stage), stack.UTF8(name), stack.UTF8("main"), options),
                    Shaderc::shaderc_result_release,
                    teardown);
            if (shaderc_result_get_compilation_status(result) != shaderc_compilation_status_success) {
                String message =
                        String.valueOf(shaderc_result_get_error_message(result)).strip();
                throw new ShaderException("the " + name + " shader did not compile: " + message);
            }
            int[] words = new int[(int) (shaderc_result_get_length(result) / Integer.BYTES)];
            memIntBuffer(nshaderc_result_get_bytes(result), words.length).get(words);
            return words;
        }
    }

    private static long own(long handle, LongConsumer release, Teardown teardown) {
        long owned = nonNull(handle);
        teardown.add(() -> release.accept(owned));
        return owned;
    }

    private static long nonNull(long handle) {
        if (handle == NULL) {
            throw new DeviceException("shaderc ran out of memory");
        }
        return handle;
    }

    private static int kind(ShaderStage stage) {
        return switch (stage) {
            case VERTEX -> shaderc_vertex_shader;
            case FRAGMENT -> shaderc_fragment_shader;
            case COMPUTE -> shaderc_compute_shader;
        };
    }
}
