package dev.drawbridge.shader;

import static org.lwjgl.system.JNI.invokeP;
import static org.lwjgl.system.JNI.invokePPPPI;
import static org.lwjgl.system.JNI.invokePPPPPI;
import static org.lwjgl.system.JNI.invokePPPZ;
import static org.lwjgl.system.JNI.invokePV;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.system.MemoryUtil.NULL;
import static org.lwjgl.system.MemoryUtil.memAddress;
import static org.lwjgl.system.MemoryUtil.memAllocInt;
import static org.lwjgl.system.MemoryUtil.memFree;
import static org.lwjgl.system.MemoryUtil.memGetAddress;
import static org.lwjgl.system.MemoryUtil.memIntBuffer;
import static org.lwjgl.system.MemoryUtil.memUTF8;

import dev.drawbridge.DeviceException;
import dev.drawbridge.spi.device.Instruction;
import java.nio.IntBuffer;
import java.util.List;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.util.shaderc.Shaderc;

/** The validator and optimizer of SPIRV-Tools. LWJGL has no binding for them, but its shaderc exports them on every system. */
final class SpirvTools {
    /** {@code SPV_ENV_VULKAN_1_2}. */
    private static final int VULKAN_1_2 = 23;

    /** The text of a {@code spv_diagnostic_t} follows a position of three {@code size_t}. */
    private static final int DIAGNOSTIC_TEXT_OFFSET = 3 * Long.BYTES;

    private SpirvTools() {}

    /** SPIRV-Cross, the optimizer and drivers all may crash on a module that this refuses. */
    static void validate(int[] module, boolean scalarBlocks) {
        long context = invokeP(VULKAN_1_2, function("spvContextCreate"));
        long options = invokeP(function("spvValidatorOptionsCreate"));
        IntBuffer code = memAllocInt(module.length).put(0, module);
        try (MemoryStack stack = stackPush()) {
            invokePV(options, true, function("spvValidatorOptionsSetUniformBufferStandardLayout"));
            invokePV(options, scalarBlocks, function("spvValidatorOptionsSetScalarBlockLayout"));
            long binary = stack.pointers(memAddress(code), module.length).address();
            PointerBuffer diagnostic = stack.callocPointer(1);
            int result =
                    invokePPPPI(context, options, binary, diagnostic.address(), function("spvValidateWithOptions"));
            String message = takeMessage(diagnostic.get(0));
            if (result != 0) {
                throw Instruction.unusable(message);
            }
        } finally {
            memFree(code);
            invokePV(options, function("spvValidatorOptionsDestroy"));
            invokePV(context, function("spvContextDestroy"));
        }
    }

    private static String takeMessage(long diagnostic) {
        if (diagnostic == NULL) {
            return "it is not valid";
        }
        String message = memUTF8(memGetAddress(diagnostic + DIAGNOSTIC_TEXT_OFFSET));
        invokePV(diagnostic, function("spvDiagnosticDestroy"));
        return message.strip();
    }

    /** Runs passes, named as for {@code spirv-opt}, on a valid module. Inputs and outputs stay, even if unused. */
    static int[] optimize(int[] module, List<String> passes) {
        long optimizer = invokeP(VULKAN_1_2, function("spvOptimizerCreate"));
        long options = invokeP(function("spvOptimizerOptionsCreate"));
        IntBuffer code = memAllocInt(module.length).put(0, module);
        try (MemoryStack stack = stackPush()) {
            invokePV(options, false, function("spvOptimizerOptionsSetRunValidator"));
            for (String pass : passes) {
                long flags = stack.pointers(stack.UTF8("--" + pass)).address();
                if (!invokePPPZ(
                        optimizer,
                        flags,
                        1L,
                        function("spvOptimizerRegisterPassesFromFlagsWhilePreservingTheInterface"))) {
                    throw new DeviceException("this shaderc lacks the pass " + pass);
                }
            }
            PointerBuffer out = stack.callocPointer(1);
            if (invokePPPPPI(
                            optimizer,
                            memAddress(code),
                            (long) module.length,
                            out.address(),
                            options,
                            function("spvOptimizerRun"))
                    != 0) {
                throw Instruction.unusable("SPIRV-Tools could not run the passes " + passes);
            }
            return takeWords(out.get(0));
        } finally {
            memFree(code);
            invokePV(options, function("spvOptimizerOptionsDestroy"));
            invokePV(optimizer, function("spvOptimizerDestroy"));
        }
    }

    /** A {@code spv_binary_t} is an address and a count of words. */
    private static int[] takeWords(long binary) {
        int[] words = new int[(int) memGetAddress(binary + Long.BYTES)];
        memIntBuffer(memGetAddress(binary), words.length).get(words);
        invokePV(binary, function("spvBinaryDestroy"));
        return words;
    }

    private static long function(String name) {
        long address = Shaderc.getLibrary().getFunctionAddress(name);
        if (address == NULL) {
            throw new DeviceException("this shaderc does not export " + name + "; use the one that comes with LWJGL");
        }
        return address;
    }
}
