package dev.drawbridge.shader;

import static org.lwjgl.util.spvc.Spv.SpvDecorationBinding;
import static org.lwjgl.util.spvc.Spv.SpvDecorationDescriptorSet;
import static org.lwjgl.util.spvc.Spv.SpvOpAccessChain;
import static org.lwjgl.util.spvc.Spv.SpvOpConstant;
import static org.lwjgl.util.spvc.Spv.SpvOpDecorate;
import static org.lwjgl.util.spvc.Spv.SpvOpLoad;
import static org.lwjgl.util.spvc.Spv.SpvOpSpecConstant;
import static org.lwjgl.util.spvc.Spv.SpvOpTypeFloat;
import static org.lwjgl.util.spvc.Spv.SpvOpTypeInt;
import static org.lwjgl.util.spvc.Spv.SpvOpTypePointer;
import static org.lwjgl.util.spvc.Spv.SpvOpVariable;
import static org.lwjgl.util.spvc.Spv.SpvStorageClassPushConstant;
import static org.lwjgl.util.spvc.Spv.SpvStorageClassUniform;

import dev.drawbridge.format.Limits;
import dev.drawbridge.spi.device.Instruction;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Rewrites SPIR-V so that its only uniform block is push constants. The offsets of {@code std140} are valid there too. */
final class UniformPushing {
    private UniformPushing() {}

    /** Returns the stages rewritten, or nothing if one has other blocks of that class, 8 or 16-bit types, or a variable index into this one. It relies on how GLSL is compiled: no pointer to a block is ever copied or passed on. */
    static Optional<List<int[]>> rewrite(List<int[]> stages) {
        List<int[]> rewritten = new ArrayList<>();
        for (int[] words : stages) {
            List<Instruction> code = Instruction.allOf(words);
            List<Instruction> blocks = Code.withOpcode(code, SpvOpVariable)
                    .filter(variable -> variable.word(3) == SpvStorageClassUniform
                            || variable.word(3) == SpvStorageClassPushConstant)
                    .toList();
            if (blocks.stream().noneMatch(block -> isRead(code, block.word(2)))) {
                rewritten.add(words);
            } else if (blocks.size() == 1 && canPush(code, blocks.get(0).word(2))) {
                rewritten.add(rewrite(words, code, blocks.get(0).word(2)));
            } else {
                return Optional.empty();
            }
        }
        return Optional.of(rewritten);
    }

    private static boolean isRead(List<Instruction> code, int block) {
        return chainsFrom(code, block).findAny().isPresent()
                || Code.withOpcode(code, SpvOpLoad).anyMatch(load -> load.word(3) == block);
    }

    private static boolean canPush(List<Instruction> code, int block) {
        IntSet constants = new IntOpenHashSet();
        for (Instruction instruction : code) {
            int opcode = instruction.opcode();
            if (opcode == SpvOpConstant || opcode == SpvOpSpecConstant) {
                constants.add(instruction.word(2));
            } else if ((opcode == SpvOpTypeInt || opcode == SpvOpTypeFloat) && instruction.word(2) < Integer.SIZE) {
                return false;
            } else if (decorates(instruction, block, SpvDecorationBinding)
                    && instruction.word(3) >= Limits.UNIFORM_SLOTS) {
                return false;
            }
        }
        return chainsFrom(code, block)
                .allMatch(chain -> Arrays.stream(chain.wordsFrom(4)).allMatch(constants::contains)
                        && chainsFrom(code, chain.word(2)).findAny().isEmpty());
    }

    private static Stream<Instruction> chainsFrom(List<Instruction> code, int pointer) {
        return Code.withOpcode(code, SpvOpAccessChain).filter(chain -> chain.word(3) == pointer);
    }

    private static boolean decorates(Instruction instruction, int id, int decoration) {
        return instruction.opcode() == SpvOpDecorate && instruction.word(1) == id && instruction.word(2) == decoration;
    }

    private static int[] rewrite(int[] words, List<Instruction> code, int block) {
        ModuleWriter out = new ModuleWriter(words);
        for (Instruction instruction : code) {
            int classAt = instruction.opcode() == SpvOpTypePointer ? 2 : instruction.opcode() == SpvOpVariable ? 3 : 0;
            if (classAt != 0 && instruction.word(classAt) == SpvStorageClassUniform) {
                out.copyChanging(instruction, classAt, SpvStorageClassPushConstant);
            } else if (!decorates(instruction, block, SpvDecorationBinding)
                    && !decorates(instruction, block, SpvDecorationDescriptorSet)) {
                out.copy(instruction);
            }
        }
        return out.finish();
    }
}
