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

import dev.drawbridge.bench.scene.DrawList;
import java.nio.ByteBuffer;
import java.util.Objects;

/** Compiles the draw list's GLSL for a peer, which says where its bindings are by defining the prelude's macros. */
final class PeerShaders {
    private static final String COMMON = """
            #version 450
            #define DB_COLOR(slot, type, name) layout(location = slot) out type name
            """;

    private PeerShaders() {}

    static ByteBuffer vertex(String macros) {
        return compile(COMMON + macros + DrawList.vertexShader(), shaderc_vertex_shader);
    }

    static ByteBuffer fragment(String macros, int program) {
        return compile(COMMON + macros + DrawList.fragmentShader(program), shaderc_fragment_shader);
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
