package dev.drawbridge.shader;

import static org.lwjgl.util.spvc.Spv.SpvExecutionModelFragment;
import static org.lwjgl.util.spvc.Spv.SpvExecutionModelGLCompute;
import static org.lwjgl.util.spvc.Spv.SpvExecutionModelVertex;
import static org.lwjgl.util.spvc.Spv.SpvOpEntryPoint;
import static org.lwjgl.util.spvc.Spv.SpvOpExecutionMode;
import static org.lwjgl.util.spvc.Spv.SpvOpExecutionModeId;

import dev.drawbridge.spi.device.Instruction;
import dev.drawbridge.spi.device.ShaderStage;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Turns an emulator's SPIR-V into what GLSL compiles to, so that nothing later need tell them apart: a valid module whose only
 * entry point is {@code main}. Its specialization constants become plain ones, since the prelude's have ids too.
 */
final class Linker {
    /** The passes that give specialization constants, and all that is computed from them, their default values. */
    static final List<String> FOLDING = List.of("freeze-spec-const", "fold-spec-const-op-composite");

    private static final List<String> TRIMMING = List.of("strip-nonsemantic", "eliminate-dead-functions");

    /** The name {@code main}, as the words of a string. */
    private static final int[] MAIN = {0x6E69616D, 0};

    private Linker() {}

    static int[] link(ShaderStage stage, int[] module, boolean scalarBlocks) {
        List<Instruction> code = Instruction.allOf(module);
        SpirvTools.validate(module, scalarBlocks);
        Instruction entry = entryPoint(stage, code, "main");
        ModuleWriter out = new ModuleWriter(module);
        for (Instruction instruction : code) {
            switch (instruction.opcode()) {
                case SpvOpEntryPoint -> {
                    if (instruction.equals(entry)) {
                        out.add(SpvOpEntryPoint, asMain(entry));
                    }
                }
                case SpvOpExecutionMode, SpvOpExecutionModeId -> {
                    if (instruction.word(1) == entry.word(2)) {
                        out.copy(instruction);
                    }
                }
                default -> out.copy(instruction);
            }
        }
        return SpirvTools.optimize(
                out.finish(), Stream.concat(TRIMMING.stream(), FOLDING.stream()).toList());
    }

    private static Instruction entryPoint(ShaderStage stage, List<Instruction> code, String name) {
        int model =
                switch (stage) {
                    case VERTEX -> SpvExecutionModelVertex;
                    case FRAGMENT -> SpvExecutionModelFragment;
                    case COMPUTE -> SpvExecutionModelGLCompute;
                };
        List<Instruction> entries = Code.withOpcode(code, SpvOpEntryPoint)
                .filter(entry -> entry.word(1) == model)
                .toList();
        return entries.stream()
                .filter(entry -> entry.text(3).equals(name))
                .findFirst()
                .orElseThrow(() -> Reflection.refusal(
                        stage,
                        "has no entry point '%s'; for this stage it has %s"
                                .formatted(
                                        name,
                                        entries.stream()
                                                .map(entry -> entry.text(3))
                                                .toList())));
    }

    private static int[] asMain(Instruction entry) {
        IntArrayList operands = IntArrayList.of(entry.word(1), entry.word(2));
        operands.addElements(operands.size(), MAIN);
        operands.addElements(operands.size(), entry.wordsFrom(entry.textEnd(3)));
        return operands.toIntArray();
    }
}
