package dev.drawbridge.shader;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.system.MemoryUtil.memAllocInt;
import static org.lwjgl.system.MemoryUtil.memFree;
import static org.lwjgl.util.spvc.Spv.SpvDecorationNonWritable;
import static org.lwjgl.util.spvc.Spv.SpvExecutionModeLocalSize;
import static org.lwjgl.util.spvc.Spv.SpvStorageClassOutput;
import static org.lwjgl.util.spvc.Spvc.SPVC_BACKEND_NONE;
import static org.lwjgl.util.spvc.Spvc.SPVC_BUILTIN_RESOURCE_TYPE_STAGE_OUTPUT;
import static org.lwjgl.util.spvc.Spvc.SPVC_CAPTURE_MODE_TAKE_OWNERSHIP;
import static org.lwjgl.util.spvc.Spvc.SPVC_SUCCESS;
import static org.lwjgl.util.spvc.Spvc.spvc_compiler_create_shader_resources;
import static org.lwjgl.util.spvc.Spvc.spvc_compiler_create_shader_resources_for_active_variables;
import static org.lwjgl.util.spvc.Spvc.spvc_compiler_get_active_interface_variables;
import static org.lwjgl.util.spvc.Spvc.spvc_compiler_get_buffer_block_decorations;
import static org.lwjgl.util.spvc.Spvc.spvc_compiler_get_constant_handle;
import static org.lwjgl.util.spvc.Spvc.spvc_compiler_get_declared_struct_size;
import static org.lwjgl.util.spvc.Spvc.spvc_compiler_get_decoration;
import static org.lwjgl.util.spvc.Spvc.spvc_compiler_get_execution_mode_argument_by_index;
import static org.lwjgl.util.spvc.Spvc.spvc_compiler_get_execution_modes;
import static org.lwjgl.util.spvc.Spvc.spvc_compiler_get_member_decoration;
import static org.lwjgl.util.spvc.Spvc.spvc_compiler_get_type_handle;
import static org.lwjgl.util.spvc.Spvc.spvc_compiler_get_work_group_size_specialization_constants;
import static org.lwjgl.util.spvc.Spvc.spvc_compiler_has_active_builtin;
import static org.lwjgl.util.spvc.Spvc.spvc_compiler_has_decoration;
import static org.lwjgl.util.spvc.Spvc.spvc_compiler_has_member_decoration;
import static org.lwjgl.util.spvc.Spvc.spvc_compiler_update_active_builtins;
import static org.lwjgl.util.spvc.Spvc.spvc_constant_get_scalar_u32;
import static org.lwjgl.util.spvc.Spvc.spvc_context_create;
import static org.lwjgl.util.spvc.Spvc.spvc_context_create_compiler;
import static org.lwjgl.util.spvc.Spvc.spvc_context_destroy;
import static org.lwjgl.util.spvc.Spvc.spvc_context_get_last_error_string;
import static org.lwjgl.util.spvc.Spvc.spvc_context_parse_spirv;
import static org.lwjgl.util.spvc.Spvc.spvc_resources_get_builtin_resource_list_for_type;
import static org.lwjgl.util.spvc.Spvc.spvc_resources_get_resource_list_for_type;

import dev.drawbridge.DeviceException;
import dev.drawbridge.ShaderException;
import dev.drawbridge.spi.device.Instruction;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.ToIntBiFunction;
import java.util.function.ToIntFunction;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.util.spvc.SpvcReflectedBuiltinResource;
import org.lwjgl.util.spvc.SpvcReflectedResource;
import org.lwjgl.util.spvc.SpvcSpecializationConstant;

/** What SPIRV-Cross knows of a valid module with one entry point. Its types and variables end when it is closed. */
final class CrossModule implements AutoCloseable {
    static final int ABSENT = -1;

    /** A global variable. */
    record Variable(int id, CrossType type) {}

    private final long context;
    private final long compiler;
    private final long declared;
    private final long used;

    CrossModule(int[] module) {
        try (MemoryStack stack = stackPush()) {
            PointerBuffer handle = stack.mallocPointer(1);
            if (spvc_context_create(handle) != SPVC_SUCCESS) {
                throw new DeviceException("SPIRV-Cross ran out of memory");
            }
            context = handle.get(0);
        }
        IntBuffer code = memAllocInt(module.length).put(0, module);
        try {
            long parsed = fetch(out -> spvc_context_parse_spirv(context, code, module.length, out));
            long made = fetch(out -> spvc_context_create_compiler(
                    context, SPVC_BACKEND_NONE, parsed, SPVC_CAPTURE_MODE_TAKE_OWNERSHIP, out));
            long active = fetch(out -> spvc_compiler_get_active_interface_variables(made, out));
            declared = fetch(out -> spvc_compiler_create_shader_resources(made, out));
            used = fetch(out -> spvc_compiler_create_shader_resources_for_active_variables(made, out, active));
            compiler = made;
        } catch (ShaderException refusal) {
            close();
            throw refusal;
        } finally {
            memFree(code);
        }
    }

    /** Takes an {@code SPVC_RESOURCE_TYPE}. */
    List<Variable> declared(int resourceType) {
        return variables(declared, resourceType);
    }

    /** Returns those that the entry point's code reaches, and outputs that have an initializer. */
    List<Variable> used(int resourceType) {
        return variables(used, resourceType);
    }

    private List<Variable> variables(long resources, int resourceType) {
        return list(
                (first, count) -> spvc_resources_get_resource_list_for_type(resources, resourceType, first, count),
                SpvcReflectedResource.SIZEOF,
                at -> new Variable(SpvcReflectedResource.nid(at), type(SpvcReflectedResource.ntype_id(at))));
    }

    CrossType type(int id) {
        return new CrossType(this, spvc_compiler_get_type_handle(compiler, id));
    }

    /** Returns the decoration's operand, 1 if it has none, or {@link #ABSENT}. */
    int decoration(int id, int kind) {
        return spvc_compiler_has_decoration(compiler, id, kind)
                ? spvc_compiler_get_decoration(compiler, id, kind)
                : ABSENT;
    }

    int memberDecoration(CrossType struct, int member, int kind) {
        return spvc_compiler_has_member_decoration(compiler, struct.id(), member, kind)
                ? spvc_compiler_get_member_decoration(compiler, struct.id(), member, kind)
                : ABSENT;
    }

    /** Returns the distance from a block's start to the end of its last member. */
    long blockBytes(CrossType block) {
        return block.members() == 0
                ? 0
                : fetch(out -> spvc_compiler_get_declared_struct_size(compiler, block.handle(), out));
    }

    boolean isReadOnly(Variable block) {
        return list(
                        (first, count) -> spvc_compiler_get_buffer_block_decorations(compiler, block.id, first, count),
                        Integer.BYTES,
                        MemoryUtil::memGetInt)
                .contains(SpvDecorationNonWritable);
    }

    /** Comes before {@link #usesBuiltIn}. It ends the process unless the length of every array is a plain constant. */
    void findBuiltIns() {
        spvc_compiler_update_active_builtins(compiler);
    }

    boolean usesBuiltIn(int builtIn, int storageClass) {
        return spvc_compiler_has_active_builtin(compiler, builtIn, storageClass);
    }

    /** Returns the length of a built-in array that the stage writes, or 0. */
    long builtInOutputLength(int builtIn) {
        List<Long> lengths = list(
                (first, count) -> spvc_resources_get_builtin_resource_list_for_type(
                        declared, SPVC_BUILTIN_RESOURCE_TYPE_STAGE_OUTPUT, first, count),
                SpvcReflectedBuiltinResource.SIZEOF,
                at -> SpvcReflectedBuiltinResource.nbuiltin(at) == builtIn
                        ? type(SpvcReflectedBuiltinResource.nvalue_type_id(at)).elements()
                        : 0);
        return usesBuiltIn(builtIn, SpvStorageClassOutput) ? lengths.stream().reduce(0L, Math::max) : 0;
    }

    boolean hasMode(int executionMode) {
        return list(
                        (first, count) -> spvc_compiler_get_execution_modes(compiler, first, count),
                        Integer.BYTES,
                        MemoryUtil::memGetInt)
                .contains(executionMode);
    }

    /** A constant that is decorated as the size overrules the execution mode. */
    long groupSize(int axis) {
        try (MemoryStack stack = stackPush()) {
            var unused = SpvcSpecializationConstant.malloc(stack);
            int constant = spvc_compiler_get_work_group_size_specialization_constants(compiler, unused, unused, unused);
            return Integer.toUnsignedLong(
                    constant == 0
                            ? spvc_compiler_get_execution_mode_argument_by_index(
                                    compiler, SpvExecutionModeLocalSize, axis)
                            : spvc_constant_get_scalar_u32(
                                    spvc_compiler_get_constant_handle(compiler, constant), 0, axis));
        }
    }

    @Override
    public void close() {
        spvc_context_destroy(context);
    }

    private <T> List<T> list(ToIntBiFunction<PointerBuffer, PointerBuffer> query, int itemBytes, LongFunction<T> read) {
        try (MemoryStack stack = stackPush()) {
            PointerBuffer first = stack.mallocPointer(1);
            long count = fetch(out -> query.applyAsInt(first, out));
            List<T> items = new ArrayList<>();
            for (long i = 0; i < count; i++) {
                items.add(read.apply(first.get(0) + i * itemBytes));
            }
            return items;
        }
    }

    private long fetch(ToIntFunction<PointerBuffer> query) {
        try (MemoryStack stack = stackPush()) {
            PointerBuffer out = stack.mallocPointer(1);
            if (query.applyAsInt(out) != SPVC_SUCCESS) {
                throw Instruction.unusable("SPIRV-Cross says: " + spvc_context_get_last_error_string(context));
            }
            return out.get(0);
        }
    }
}
