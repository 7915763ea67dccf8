package dev.drawbridge.bench.peer;

import static org.lwjgl.util.shaderc.Shaderc.shaderc_compilation_status_success;
import static org.lwjgl.util.shaderc.Shaderc.shaderc_compile_into_spv;
import static org.lwjgl.util.shaderc.Shaderc.shaderc_compiler_initialize;
import static org.lwjgl.util.shaderc.Shaderc.shaderc_compiler_release;
import static org.lwjgl.util.shaderc.Shaderc.shaderc_fragment_shader;
import static org.lwjgl.util.shaderc.Shaderc.shaderc_result_get_bytes;
import static org.lwjgl.util.shaderc.Shaderc.shaderc_result_get_compilation_status;
import static org.lwjgl.util.shaderc.Shaderc.shaderc_result_get_error_message;
import static org.lwjgl.util.shaderc.Shaderc.shaderc_result_release;
import static org.lwjgl.util.shaderc.Shaderc.shaderc_vertex_shader;

import dev.drawbridge.bench.scene.DrawPrograms;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;

/**
 * Compiles each of the draw list's shaders once for a peer, which says where its bindings are by defining the prelude's macros.
 *
 * @param <T> the peer's handle of a shader
 */
final class PeerShaders<T> {
    private static final String COMMON = """
            #version 450
            #define DB_COLOR(slot, type, name) layout(location = slot) out type name
            """;

    interface Loader<T> {
        T load(int program, ByteBuffer spirv);
    }

    private final IntFunction<String> macros;
    private final Loader<T> vertexLoader;
    private final Loader<T> fragmentLoader;
    private final Map<String, T> byGlsl = new HashMap<>();

    PeerShaders(IntFunction<String> macros, Loader<T> vertexLoader, Loader<T> fragmentLoader) {
        this.macros = macros;
        this.vertexLoader = vertexLoader;
        this.fragmentLoader = fragmentLoader;
    }

    T vertex(int program) {
        return load(program, DrawPrograms.vertexShader(program), shaderc_vertex_shader, vertexLoader);
    }

    T fragment(int program) {
        return load(program, DrawPrograms.fragmentShader(program), shaderc_fragment_shader, fragmentLoader);
    }

    private T load(int program, String glsl, int kind, Loader<T> loader) {
        return byGlsl.computeIfAbsent(
                glsl, unused -> loader.load(program, compile(COMMON + macros.apply(program) + glsl, kind)));
    }

    private static ByteBuffer compile(String glsl, int kind) {
        try (Closer closer = new Closer()) {
            long compiler = shaderc_compiler_initialize();
            closer.add(() -> shaderc_compiler_release(compiler));
            long result = shaderc_compile_into_spv(compiler, glsl, kind, "draws.glsl", "main", 0);
            closer.add(() -> shaderc_result_release(result));
            if (shaderc_result_get_compilation_status(result) != shaderc_compilation_status_success) {
                throw new IllegalStateException(shaderc_result_get_error_message(result));
            }
            ByteBuffer spirv = Objects.requireNonNull(shaderc_result_get_bytes(result));
            return ByteBuffer.allocateDirect(spirv.remaining()).put(spirv).flip();
        }
    }
}
