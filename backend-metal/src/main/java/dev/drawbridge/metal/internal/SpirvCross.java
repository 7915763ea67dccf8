package dev.drawbridge.metal.internal;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.system.MemoryUtil.memAllocInt;
import static org.lwjgl.system.MemoryUtil.memFree;
import static org.lwjgl.system.MemoryUtil.memUTF8;
import static org.lwjgl.util.spvc.Spv.SpvDecorationComponent;
import static org.lwjgl.util.spvc.Spv.SpvDecorationLocation;
import static org.lwjgl.util.spvc.Spvc.SPVC_BACKEND_MSL;
import static org.lwjgl.util.spvc.Spvc.SPVC_CAPTURE_MODE_TAKE_OWNERSHIP;
import static org.lwjgl.util.spvc.Spvc.SPVC_RESOURCE_TYPE_STAGE_OUTPUT;
import static org.lwjgl.util.spvc.Spvc.SPVC_SUCCESS;
import static org.lwjgl.util.spvc.Spvc.spvc_compiler_compile;
import static org.lwjgl.util.spvc.Spvc.spvc_compiler_create_compiler_options;
import static org.lwjgl.util.spvc.Spvc.spvc_compiler_create_shader_resources;
import static org.lwjgl.util.spvc.Spvc.spvc_compiler_get_declared_capabilities;
import static org.lwjgl.util.spvc.Spvc.spvc_compiler_get_decoration;
import static org.lwjgl.util.spvc.Spvc.spvc_compiler_get_type_handle;
import static org.lwjgl.util.spvc.Spvc.spvc_compiler_has_decoration;
import static org.lwjgl.util.spvc.Spvc.spvc_compiler_install_compiler_options;
import static org.lwjgl.util.spvc.Spvc.spvc_compiler_msl_add_resource_binding;
import static org.lwjgl.util.spvc.Spvc.spvc_compiler_msl_add_shader_input_2;
import static org.lwjgl.util.spvc.Spvc.spvc_compiler_msl_needs_buffer_size_buffer;
import static org.lwjgl.util.spvc.Spvc.spvc_compiler_options_set_uint;
import static org.lwjgl.util.spvc.Spvc.spvc_context_create;
import static org.lwjgl.util.spvc.Spvc.spvc_context_create_compiler;
import static org.lwjgl.util.spvc.Spvc.spvc_context_destroy;
import static org.lwjgl.util.spvc.Spvc.spvc_context_get_last_error_string;
import static org.lwjgl.util.spvc.Spvc.spvc_context_parse_spirv;
import static org.lwjgl.util.spvc.Spvc.spvc_msl_shader_interface_var_init_2;
import static org.lwjgl.util.spvc.Spvc.spvc_resources_get_resource_list_for_type;
import static org.lwjgl.util.spvc.Spvc.spvc_type_get_vector_size;

import dev.drawbridge.DeviceException;
import dev.drawbridge.ShaderException;
import java.nio.IntBuffer;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.util.spvc.SpvcMslResourceBinding;
import org.lwjgl.util.spvc.SpvcMslShaderInterfaceVar2;
import org.lwjgl.util.spvc.SpvcReflectedResource;

/** A SPIRV-Cross context, which owns the shaders parsed in it. */
final class SpirvCross implements AutoCloseable {
    private final long context;

    SpirvCross() {
        try (MemoryStack stack = stackPush()) {
            PointerBuffer handle = stack.mallocPointer(1);
            if (spvc_context_create(handle) != SPVC_SUCCESS) {
                throw new DeviceException("SPIRV-Cross ran out of memory");
            }
            context = handle.get(0);
        }
    }

    Shader parse(int[] spirv) {
        IntBuffer words = memAllocInt(spirv.length).put(0, spirv);
        try {
            long parsed = create(out -> spvc_context_parse_spirv(context, words, spirv.length, out));
            return new Shader(create(out -> spvc_context_create_compiler(
                    context, SPVC_BACKEND_MSL, parsed, SPVC_CAPTURE_MODE_TAKE_OWNERSHIP, out)));
        } finally {
            memFree(words);
        }
    }

    @Override
    public void close() {
        spvc_context_destroy(context);
    }

    private long create(ToIntFunction<PointerBuffer> creation) {
        try (MemoryStack stack = stackPush()) {
            PointerBuffer handle = stack.mallocPointer(1);
            check(creation.applyAsInt(handle));
            return handle.get(0);
        }
    }

    private void check(int result) {
        if (result != SPVC_SUCCESS) {
            throw new ShaderException("a shader has no MSL: " + spvc_context_get_last_error_string(context));
        }
    }

    /** One stage on its way to MSL. */
    final class Shader {
        private final long compiler;

        private Shader(long compiler) {
            this.compiler = compiler;
        }

        int[] capabilities() {
            try (MemoryStack stack = stackPush()) {
                PointerBuffer list = stack.mallocPointer(1);
                PointerBuffer count = stack.mallocPointer(1);
                check(spvc_compiler_get_declared_capabilities(compiler, list, count));
                int[] capabilities = new int[(int) count.get(0)];
                if (capabilities.length != 0) {
                    list.getIntBuffer(0, capabilities.length).get(capabilities);
                }
                return capabilities;
            }
        }

        /** Gives a resource the same index as a buffer and a texture, and one as a sampler; only those of its kind are used. */
        void bind(int executionModel, int set, int binding, int index, int samplerIndex) {
            try (MemoryStack stack = stackPush()) {
                check(spvc_compiler_msl_add_resource_binding(
                        compiler,
                        SpvcMslResourceBinding.calloc(stack)
                                .set(executionModel, set, binding, index, index, samplerIndex)));
            }
        }

        /** Widens inputs to the vectors that the earlier stage writes, since Metal links only equal types. */
        void takeInputsFrom(Shader earlier) {
            long resources = create(out -> spvc_compiler_create_shader_resources(earlier.compiler, out));
            try (MemoryStack stack = stackPush()) {
                PointerBuffer list = stack.mallocPointer(1);
                PointerBuffer count = stack.mallocPointer(1);
                check(spvc_resources_get_resource_list_for_type(
                        resources, SPVC_RESOURCE_TYPE_STAGE_OUTPUT, list, count));
                var input = SpvcMslShaderInterfaceVar2.malloc(stack);
                spvc_msl_shader_interface_var_init_2(input);
                for (int i = 0; i < count.get(0); i++) {
                    var output = SpvcReflectedResource.create(list.get(0) + (long) i * SpvcReflectedResource.SIZEOF);
                    if (earlier.startsLocation(output.id())) {
                        input.location(earlier.decoration(output.id(), SpvDecorationLocation))
                                .vecsize(spvc_type_get_vector_size(
                                        spvc_compiler_get_type_handle(earlier.compiler, output.type_id())));
                        check(spvc_compiler_msl_add_shader_input_2(compiler, input));
                    }
                }
            }
        }

        /** Takes {@code SPVC_COMPILER_OPTION} keys, with 0 and 1 for switches. */
        String toMsl(Map<Integer, Integer> settings) {
            long options = create(out -> spvc_compiler_create_compiler_options(compiler, out));
            settings.forEach((option, value) -> check(spvc_compiler_options_set_uint(options, option, value)));
            check(spvc_compiler_install_compiler_options(compiler, options));
            return memUTF8(create(out -> spvc_compiler_compile(compiler, out)));
        }

        /** Says after {@link #toMsl} whether the shader asks for the length of a storage array. */
        boolean needsBufferSizes() {
            return spvc_compiler_msl_needs_buffer_size_buffer(compiler);
        }

        private boolean startsLocation(int id) {
            return spvc_compiler_has_decoration(compiler, id, SpvDecorationLocation)
                    && decoration(id, SpvDecorationComponent) == 0;
        }

        private int decoration(int id, int decoration) {
            return spvc_compiler_get_decoration(compiler, id, decoration);
        }
    }
}
