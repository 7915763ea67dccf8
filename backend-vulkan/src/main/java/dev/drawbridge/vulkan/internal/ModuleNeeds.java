package dev.drawbridge.vulkan.internal;

import static org.lwjgl.util.spvc.Spv.SpvCapabilityDenormPreserve;
import static org.lwjgl.util.spvc.Spv.SpvCapabilityFragmentShaderPixelInterlockEXT;
import static org.lwjgl.util.spvc.Spv.SpvCapabilityGroupNonUniform;
import static org.lwjgl.util.spvc.Spv.SpvCapabilityGroupNonUniformQuad;
import static org.lwjgl.util.spvc.Spv.SpvCapabilityRoundingModeRTZ;
import static org.lwjgl.util.spvc.Spv.SpvExecutionModeDenormFlushToZero;
import static org.lwjgl.util.spvc.Spv.SpvExecutionModeDenormPreserve;
import static org.lwjgl.util.spvc.Spv.SpvExecutionModeRoundingModeRTE;
import static org.lwjgl.util.spvc.Spv.SpvExecutionModeRoundingModeRTZ;
import static org.lwjgl.util.spvc.Spv.SpvOpCapability;
import static org.lwjgl.util.spvc.Spv.SpvOpExecutionMode;
import static org.lwjgl.util.spvc.Spv.SpvOpExtension;
import static org.lwjgl.vulkan.VK12.VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_ALL;

import dev.drawbridge.ShaderException;
import dev.drawbridge.spi.device.Feature;
import dev.drawbridge.spi.device.Instruction;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.lang.reflect.Field;
import java.util.function.Supplier;
import org.lwjgl.util.spvc.Spv;
import org.lwjgl.vulkan.VkPhysicalDeviceFloatControlsProperties;

/** Holds the capabilities, extensions and float controls of one SPIR-V module against the device. What is not known is refused. */
final class ModuleNeeds {
    private static final String CAPABILITY_PREFIX = "SpvCapability";

    private final Adapter adapter;
    private final int stageBit;
    private final IntSet modes = new IntOpenHashSet();

    private ModuleNeeds(Adapter adapter, int stageBit) {
        this.adapter = adapter;
        this.stageBit = stageBit;
    }

    static void check(Adapter adapter, int stageBit, int[] module) {
        ModuleNeeds needs = new ModuleNeeds(adapter, stageBit);
        for (Instruction instruction : Instruction.allOf(module)) {
            switch (instruction.opcode()) {
                case SpvOpCapability -> needs.capability(instruction.word(1));
                case SpvOpExtension -> needs.extension(instruction.text(1));
                case SpvOpExecutionMode -> needs.mode(instruction);
                default -> {}
            }
        }
        needs.independence();
    }

    private void capability(int capability) {
        if (capability >= SpvCapabilityGroupNonUniform && capability <= SpvCapabilityGroupNonUniformQuad) {
            // The capabilities are in the order of the bits of VkSubgroupFeatureFlags.
            int operation = 1 << (capability - SpvCapabilityGroupNonUniform);
            require(
                    (adapter.subgroups.supportedOperations() & operation) != 0
                            && (adapter.subgroups.supportedStages() & stageBit) != 0,
                    () -> "the SPIR-V capability " + nameOf(capability) + " in this stage");
        } else if (capability >= SpvCapabilityDenormPreserve && capability <= SpvCapabilityRoundingModeRTZ) {
            int mode = capability - SpvCapabilityDenormPreserve + SpvExecutionModeDenormPreserve;
            require(
                    hasControl(mode, Short.SIZE) || hasControl(mode, Integer.SIZE) || hasControl(mode, Long.SIZE),
                    () -> "the SPIR-V capability " + nameOf(capability));
        } else if (capability == SpvCapabilityFragmentShaderPixelInterlockEXT) {
            require(adapter.supports(Feature.INTERLOCK), () -> "the Vulkan feature fragmentShaderPixelInterlock");
        } else {
            String lacking = adapter.features.shaders.lackedBy(capability);
            if (lacking == null) {
                throw new ShaderException(
                        "a shader has the SPIR-V capability " + nameOf(capability) + ", which is not supported");
            }
            require(
                    lacking.isEmpty(),
                    () -> "the Vulkan feature " + lacking + " for the capability " + nameOf(capability));
        }
    }

    private void extension(String name) {
        if (!adapter.features.shaders.allowsExtension(name)) {
            throw new ShaderException(
                    "a shader has the SPIR-V extension " + name + ", which is not supported on this device");
        }
    }

    private void mode(Instruction instruction) {
        int mode = instruction.word(2);
        if (mode >= SpvExecutionModeDenormPreserve && mode <= SpvExecutionModeRoundingModeRTZ) {
            int bits = instruction.word(3);
            int capability = mode - SpvExecutionModeDenormPreserve + SpvCapabilityDenormPreserve;
            require(hasControl(mode, bits), () -> nameOf(capability) + " for floats of " + bits + " bits");
            modes.add(mode);
        }
    }

    private void independence() {
        require(
                !(modes.contains(SpvExecutionModeDenormPreserve) && modes.contains(SpvExecutionModeDenormFlushToZero))
                        || adapter.floats.denormBehaviorIndependence() == VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_ALL,
                () -> "denormBehaviorIndependence");
        require(
                !(modes.contains(SpvExecutionModeRoundingModeRTE) && modes.contains(SpvExecutionModeRoundingModeRTZ))
                        || adapter.floats.roundingModeIndependence() == VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_ALL,
                () -> "roundingModeIndependence");
    }

    private boolean hasControl(int mode, int bits) {
        VkPhysicalDeviceFloatControlsProperties has = adapter.floats;
        return switch (mode) {
            case SpvExecutionModeDenormPreserve ->
                byWidth(
                        bits,
                        has.shaderDenormPreserveFloat16(),
                        has.shaderDenormPreserveFloat32(),
                        has.shaderDenormPreserveFloat64());
            case SpvExecutionModeDenormFlushToZero ->
                byWidth(
                        bits,
                        has.shaderDenormFlushToZeroFloat16(),
                        has.shaderDenormFlushToZeroFloat32(),
                        has.shaderDenormFlushToZeroFloat64());
            case SpvExecutionModeRoundingModeRTE ->
                byWidth(
                        bits,
                        has.shaderRoundingModeRTEFloat16(),
                        has.shaderRoundingModeRTEFloat32(),
                        has.shaderRoundingModeRTEFloat64());
            case SpvExecutionModeRoundingModeRTZ ->
                byWidth(
                        bits,
                        has.shaderRoundingModeRTZFloat16(),
                        has.shaderRoundingModeRTZFloat32(),
                        has.shaderRoundingModeRTZFloat64());
            default ->
                byWidth(
                        bits,
                        has.shaderSignedZeroInfNanPreserveFloat16(),
                        has.shaderSignedZeroInfNanPreserveFloat32(),
                        has.shaderSignedZeroInfNanPreserveFloat64());
        };
    }

    private static boolean byWidth(int bits, boolean half, boolean single, boolean twice) {
        return (bits == Short.SIZE && half) || (bits == Integer.SIZE && single) || (bits == Long.SIZE && twice);
    }

    private static void require(boolean present, Supplier<String> what) {
        if (!present) {
            throw new ShaderException("a shader needs " + what.get() + ", which this device lacks or was made without");
        }
    }

    /** LWJGL's constants are the only table of names at hand. */
    private static String nameOf(int capability) {
        try {
            for (Field field : Spv.class.getFields()) {
                if (field.getName().startsWith(CAPABILITY_PREFIX) && field.getInt(null) == capability) {
                    return field.getName().substring(CAPABILITY_PREFIX.length());
                }
            }
            return String.valueOf(capability);
        } catch (IllegalAccessException impossible) {
            throw new LinkageError("LWJGL's constants are public", impossible);
        }
    }
}
