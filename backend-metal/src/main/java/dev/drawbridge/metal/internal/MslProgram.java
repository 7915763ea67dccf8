package dev.drawbridge.metal.internal;

import static org.lwjgl.util.spvc.Spv.SpvCapabilityCullDistance;
import static org.lwjgl.util.spvc.Spv.SpvCapabilityFloat64;
import static org.lwjgl.util.spvc.Spv.SpvExecutionModelFragment;
import static org.lwjgl.util.spvc.Spv.SpvExecutionModelGLCompute;
import static org.lwjgl.util.spvc.Spv.SpvExecutionModelVertex;
import static org.lwjgl.util.spvc.Spv.SpvOpImageTexelPointer;
import static org.lwjgl.util.spvc.Spvc.SPVC_COMPILER_OPTION_FLIP_VERTEX_Y;
import static org.lwjgl.util.spvc.Spvc.SPVC_COMPILER_OPTION_MSL_CHECK_DISCARDED_FRAG_STORES;
import static org.lwjgl.util.spvc.Spvc.SPVC_COMPILER_OPTION_MSL_ENABLE_FRAG_DEPTH_BUILTIN;
import static org.lwjgl.util.spvc.Spvc.SPVC_COMPILER_OPTION_MSL_ENABLE_FRAG_OUTPUT_MASK;
import static org.lwjgl.util.spvc.Spvc.SPVC_COMPILER_OPTION_MSL_FRAMEBUFFER_FETCH_SUBPASS;
import static org.lwjgl.util.spvc.Spvc.SPVC_COMPILER_OPTION_MSL_PAD_FRAGMENT_OUTPUT_COMPONENTS;
import static org.lwjgl.util.spvc.Spvc.SPVC_COMPILER_OPTION_MSL_VERSION;
import static org.lwjgl.util.spvc.Spvc.SPVC_MSL_PUSH_CONSTANT_BINDING;
import static org.lwjgl.util.spvc.Spvc.SPVC_MSL_PUSH_CONSTANT_DESC_SET;

import dev.drawbridge.ShaderException;
import dev.drawbridge.Texture;
import dev.drawbridge.format.Limits;
import dev.drawbridge.spi.ShaderInterface;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.device.Instruction;
import dev.drawbridge.spi.device.ShaderStage;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** One variant of a program, which can be translated to MSL stage by stage. */
final class MslProgram {
    /** The first with framebuffer fetch on macOS. */
    private static final int MSL_2_3 = 2_03_00;

    private static final int ALL_TARGETS = (1 << Limits.TARGET_SLOTS) - 1;

    /** SPIRV-Cross would translate these to something that Metal rejects or ignores. */
    private static final Map<Integer, String> MISSING_CAPABILITIES =
            Map.of(SpvCapabilityFloat64, "double", SpvCapabilityCullDistance, "gl_CullDistance");

    /** A translated stage, with the entry point {@code main0}. */
    record Msl(String source, boolean needsBufferSizes) {}

    final ShaderInterface shaders;

    private final List<int[]> spirv;

    MslProgram(List<int[]> spirv, ShaderInterface shaders) {
        this.spirv = spirv;
        this.shaders = shaders;
    }

    List<ShaderStage> stages() {
        return spirv.size() == 1 ? List.of(ShaderStage.COMPUTE) : List.of(ShaderStage.VERTEX, ShaderStage.FRAGMENT);
    }

    int[] spirv(ShaderStage stage) {
        return spirv.get(stages().indexOf(stage));
    }

    boolean readsTile() {
        return shaders.ownPixelMask != 0 && shaders.ownPixelsAreAttachments;
    }

    boolean hasLinesOrTexelBuffers() {
        return Arrays.stream(shaders.textureKinds)
                .anyMatch(kind ->
                        kind == Texture.Kind.LINE || kind == Texture.Kind.LINE_ARRAY || kind == Texture.Kind.BUFFER);
    }

    boolean hasImageAtomics(ShaderStage stage) {
        return Instruction.allOf(spirv(stage)).stream()
                .anyMatch(instruction -> instruction.opcode() == SpvOpImageTexelPointer);
    }

    Msl translate(ShaderStage stage) {
        return translate(stage, ALL_TARGETS);
    }

    /** Leaves out the outputs for targets outside a mask of slots: Metal wants an attachment for each. */
    Msl translate(ShaderStage stage, int targetMask) {
        try (SpirvCross cross = new SpirvCross()) {
            SpirvCross.Shader shader = cross.parse(spirv(stage));
            checkCapabilities(shader, stage);
            bindResources(shader, executionModel(stage));
            if (stage == ShaderStage.FRAGMENT) {
                shader.takeInputsFrom(cross.parse(spirv(ShaderStage.VERTEX)));
            }
            String source = shader.toMsl(settings(targetMask));
            return new Msl(source, shader.needsBufferSizes());
        }
    }

    private static void checkCapabilities(SpirvCross.Shader shader, ShaderStage stage) {
        for (int capability : shader.capabilities()) {
            String missing = MISSING_CAPABILITIES.get(capability);
            if (missing != null) {
                throw new ShaderException("the %s shader uses %s, which Metal does not have"
                        .formatted(stage.name().toLowerCase(Locale.ROOT), missing));
            }
        }
    }

    private void bindResources(SpirvCross.Shader shader, int model) {
        shader.bind(
                model,
                SPVC_MSL_PUSH_CONSTANT_DESC_SET,
                SPVC_MSL_PUSH_CONSTANT_BINDING,
                ResourceIndices.PUSH_CONSTANTS,
                0);
        for (ResourceIndices.Resource resource : ResourceIndices.of(shaders)) {
            shader.bind(model, 0, resource.binding(), resource.index(), resource.samplerIndex());
        }
    }

    /** An input attachment becomes {@code [[color(n)]]} by its index, which the prelude makes equal to its slot. */
    private static Map<Integer, Integer> settings(int targetMask) {
        return Map.of(
                SPVC_COMPILER_OPTION_MSL_VERSION, MSL_2_3,
                SPVC_COMPILER_OPTION_MSL_FRAMEBUFFER_FETCH_SUBPASS, 1,
                SPVC_COMPILER_OPTION_FLIP_VERTEX_Y, 1,
                SPVC_COMPILER_OPTION_MSL_PAD_FRAGMENT_OUTPUT_COMPONENTS, 1,
                SPVC_COMPILER_OPTION_MSL_CHECK_DISCARDED_FRAG_STORES, 1,
                SPVC_COMPILER_OPTION_MSL_ENABLE_FRAG_OUTPUT_MASK, targetMask & ~(1 << Limits.DEPTH_SLOT),
                SPVC_COMPILER_OPTION_MSL_ENABLE_FRAG_DEPTH_BUILTIN, Slots.has(targetMask, Limits.DEPTH_SLOT) ? 1 : 0);
    }

    private static int executionModel(ShaderStage stage) {
        return switch (stage) {
            case VERTEX -> SpvExecutionModelVertex;
            case FRAGMENT -> SpvExecutionModelFragment;
            case COMPUTE -> SpvExecutionModelGLCompute;
        };
    }
}
