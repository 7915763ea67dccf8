package dev.drawbridge.shader;

import static dev.drawbridge.shader.Spirv.BINDING;
import static dev.drawbridge.shader.Spirv.CLASS_PUSH_CONSTANT;
import static dev.drawbridge.shader.Spirv.CLASS_UNIFORM;
import static dev.drawbridge.shader.Spirv.DESCRIPTOR_SET;
import static dev.drawbridge.shader.Spirv.HEADER_WORDS;
import static dev.drawbridge.shader.Spirv.MODEL_FRAGMENT;
import static dev.drawbridge.shader.Spirv.MODEL_VERTEX;
import static dev.drawbridge.shader.Spirv.OP_DECORATE;
import static dev.drawbridge.shader.Spirv.OP_TYPE_POINTER;
import static dev.drawbridge.shader.Spirv.OP_VARIABLE;

import dev.drawbridge.format.Limits;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Rewrites SPIR-V so that its only uniform block is push constants. The offsets of {@code std140} are valid there too. */
final class UniformPushing {
    private UniformPushing() {}

    /** Returns the stages rewritten, or nothing if one has other blocks of that class, 8 or 16-bit types, or a variable index into this one. It relies on how GLSL is compiled: no pointer to a block is ever copied or passed on. */
    static Optional<List<int[]>> rewrite(List<int[]> stages) {
        List<int[]> rewritten = new ArrayList<>();
        for (int i = 0; i < stages.size(); i++) {
            SpirvModule module = new SpirvModule(stages.get(i), i == 0 ? MODEL_VERTEX : MODEL_FRAGMENT);
            List<Integer> blocks = module.variables().stream()
                    .filter(variable -> variable.word(3) == CLASS_UNIFORM || variable.word(3) == CLASS_PUSH_CONSTANT)
                    .map(variable -> variable.word(2))
                    .toList();
            if (blocks.stream().noneMatch(module::isTouched)) {
                rewritten.add(stages.get(i));
            } else if (blocks.size() == 1
                    && !module.hasNarrowScalars()
                    && module.decoration(blocks.get(0), BINDING) < Limits.UNIFORM_SLOTS
                    && module.isIndexedByConstants(blocks.get(0))) {
                rewritten.add(rewrite(stages.get(i), blocks.get(0)));
            } else {
                return Optional.empty();
            }
        }
        return Optional.of(rewritten);
    }

    private static int[] rewrite(int[] words, int block) {
        IntArrayList result = new IntArrayList(words, 0, HEADER_WORDS);
        for (int at = HEADER_WORDS; at < words.length; ) {
            SpirvModule.Instruction instruction = new SpirvModule.Instruction(words, at);
            boolean bindsBlock = instruction.opcode() == OP_DECORATE
                    && instruction.word(1) == block
                    && (instruction.word(2) == BINDING || instruction.word(2) == DESCRIPTOR_SET);
            if (!bindsBlock) {
                int start = result.size();
                result.addElements(start, words, at, instruction.length());
                int classAt = instruction.opcode() == OP_TYPE_POINTER ? 2 : instruction.opcode() == OP_VARIABLE ? 3 : 0;
                if (classAt != 0 && instruction.word(classAt) == CLASS_UNIFORM) {
                    result.set(start + classAt, CLASS_PUSH_CONSTANT);
                }
            }
            at += instruction.length();
        }
        return result.toIntArray();
    }
}
