package dev.drawbridge.shader;

import static dev.drawbridge.shader.Spirv.HEADER_WORDS;
import static dev.drawbridge.shader.Spirv.MAGIC;
import static dev.drawbridge.shader.Spirv.MODE_EARLY_FRAGMENT_TESTS;
import static dev.drawbridge.shader.Spirv.OP_ACCESS_CHAIN;
import static dev.drawbridge.shader.Spirv.OP_ARRAY_LENGTH;
import static dev.drawbridge.shader.Spirv.OP_CONSTANT;
import static dev.drawbridge.shader.Spirv.OP_COPY_MEMORY;
import static dev.drawbridge.shader.Spirv.OP_COPY_OBJECT;
import static dev.drawbridge.shader.Spirv.OP_DECORATE;
import static dev.drawbridge.shader.Spirv.OP_DEMOTE_TO_HELPER_INVOCATION;
import static dev.drawbridge.shader.Spirv.OP_ENTRY_POINT;
import static dev.drawbridge.shader.Spirv.OP_EXECUTION_MODE;
import static dev.drawbridge.shader.Spirv.OP_EXT_INST;
import static dev.drawbridge.shader.Spirv.OP_FUNCTION_CALL;
import static dev.drawbridge.shader.Spirv.OP_FUNCTION_END;
import static dev.drawbridge.shader.Spirv.OP_IMAGE_TEXEL_POINTER;
import static dev.drawbridge.shader.Spirv.OP_IN_BOUNDS_ACCESS_CHAIN;
import static dev.drawbridge.shader.Spirv.OP_KILL;
import static dev.drawbridge.shader.Spirv.OP_LOAD;
import static dev.drawbridge.shader.Spirv.OP_MEMBER_DECORATE;
import static dev.drawbridge.shader.Spirv.OP_SPEC_CONSTANT;
import static dev.drawbridge.shader.Spirv.OP_STORE;
import static dev.drawbridge.shader.Spirv.OP_TERMINATE_INVOCATION;
import static dev.drawbridge.shader.Spirv.OP_TYPE_BOOL;
import static dev.drawbridge.shader.Spirv.OP_TYPE_FLOAT;
import static dev.drawbridge.shader.Spirv.OP_TYPE_INT;
import static dev.drawbridge.shader.Spirv.OP_TYPE_POINTER;
import static dev.drawbridge.shader.Spirv.OP_VARIABLE;

import dev.drawbridge.ShaderException;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** An index into one SPIR-V module: its types, its global variables, their decorations, and which the code touches. */
final class SpirvModule {
    static final int ABSENT = -1;

    /** One instruction; word 0 holds the opcode. */
    @SuppressWarnings("ArrayRecordComponent") // A view that is never compared.
    record Instruction(int[] words, int start) {
        int opcode() {
            return words[start] & 0xFFFF;
        }

        int length() {
            return words[start] >>> 16;
        }

        int word(int index) {
            if (index >= length()) {
                throw malformed("the instruction at word " + start + " lacks an operand");
            }
            return words[start + index];
        }
    }

    private record Decoration(int id, int member, int kind) {}

    private final Int2ObjectOpenHashMap<Instruction> definitions = new Int2ObjectOpenHashMap<>();
    private final Map<Decoration, Integer> decorations = new HashMap<>();
    private final List<Instruction> variables = new ArrayList<>();
    private final List<Instruction> accessChains = new ArrayList<>();
    private final IntOpenHashSet touched = new IntOpenHashSet();
    private final IntOpenHashSet entryInterface = new IntOpenHashSet();
    private boolean hasMain;
    private boolean discards;
    private boolean testsEarly;

    SpirvModule(int[] words, int executionModel) {
        if (words.length < HEADER_WORDS || words[0] != MAGIC) {
            throw malformed("it does not start with the little-endian magic number");
        }
        int lastOpcode = ABSENT;
        for (int at = HEADER_WORDS; at < words.length; ) {
            Instruction instruction = new Instruction(words, at);
            if (instruction.length() == 0 || instruction.length() > words.length - at) {
                throw malformed("the instruction at word " + at + " has a wrong length");
            }
            index(instruction, executionModel);
            lastOpcode = instruction.opcode();
            at += instruction.length();
        }
        if (lastOpcode != OP_FUNCTION_END) {
            throw malformed("it is cut short");
        }
        if (!hasMain) {
            throw malformed("it has no entry point 'main' for this stage");
        }
    }

    private void index(Instruction instruction, int executionModel) {
        int opcode = instruction.opcode();
        if (opcode >= OP_TYPE_BOOL && opcode <= OP_TYPE_POINTER) {
            definitions.put(instruction.word(1), instruction);
            return;
        }
        switch (opcode) {
            case OP_ENTRY_POINT -> entryPoint(instruction, executionModel);
            case OP_EXECUTION_MODE -> testsEarly |= instruction.word(2) == MODE_EARLY_FRAGMENT_TESTS;
            case OP_KILL, OP_TERMINATE_INVOCATION, OP_DEMOTE_TO_HELPER_INVOCATION -> discards = true;
            case OP_DECORATE -> decorate(instruction, ABSENT, 2);
            case OP_MEMBER_DECORATE -> decorate(instruction, instruction.word(2), 3);
            case OP_CONSTANT, OP_SPEC_CONSTANT -> definitions.put(instruction.word(2), instruction);
            case OP_VARIABLE -> variables.add(instruction);
            case OP_STORE -> touch(instruction, 1, 2);
            case OP_COPY_MEMORY -> touch(instruction, 1, 3);
            case OP_LOAD, OP_ARRAY_LENGTH, OP_IMAGE_TEXEL_POINTER, OP_COPY_OBJECT -> touch(instruction, 3, 4);
            case OP_ACCESS_CHAIN, OP_IN_BOUNDS_ACCESS_CHAIN -> {
                touch(instruction, 3, 4);
                accessChains.add(instruction);
            }
            case OP_FUNCTION_CALL -> touch(instruction, 4, instruction.length());
            case OP_EXT_INST -> touch(instruction, 5, instruction.length());
            default -> {}
        }
    }

    private void entryPoint(Instruction instruction, int executionModel) {
        int main = 'm' | 'a' << 8 | 'i' << 16 | 'n' << 24;
        if (instruction.word(1) == executionModel && instruction.word(3) == main && instruction.word(4) == 0) {
            hasMain = true;
            for (int i = 5; i < instruction.length(); i++) {
                entryInterface.add(instruction.word(i));
            }
        }
    }

    private void decorate(Instruction instruction, int member, int kindAt) {
        int value = instruction.length() > kindAt + 1 ? instruction.word(kindAt + 1) : 0;
        decorations.put(new Decoration(instruction.word(1), member, instruction.word(kindAt)), value);
    }

    private void touch(Instruction instruction, int from, int to) {
        for (int i = from; i < to; i++) {
            touched.add(instruction.word(i));
        }
    }

    /** Returns every {@code OpVariable}: type, id and storage class in words 1 to 3. */
    List<Instruction> variables() {
        return variables;
    }

    boolean isTouched(int id) {
        return touched.contains(id);
    }

    boolean isInEntryInterface(int id) {
        return entryInterface.contains(id);
    }

    boolean discards() {
        return discards;
    }

    boolean testsEarly() {
        return testsEarly;
    }

    boolean hasNarrowScalars() {
        return definitions.values().stream()
                .anyMatch(type -> (type.opcode() == OP_TYPE_INT || type.opcode() == OP_TYPE_FLOAT)
                        && type.word(2) < Integer.SIZE);
    }

    /** Says whether every way into a variable takes only constant indices, and goes no further from there. */
    boolean isIndexedByConstants(int variable) {
        List<Instruction> chains =
                accessChains.stream().filter(chain -> chain.word(3) == variable).toList();
        return chains.stream()
                .allMatch(chain ->
                        IntStream.range(4, chain.length()).allMatch(at -> definitions.containsKey(chain.word(at)))
                                && accessChains.stream().noneMatch(further -> further.word(3) == chain.word(2)));
    }

    /** Says whether the code reaches into a member of a block variable. */
    boolean touchesMember(int variable, int member) {
        return accessChains.stream()
                .anyMatch(
                        chain -> chain.word(3) == variable && chain.length() > 4 && constant(chain.word(4)) == member);
    }

    /** Returns the decoration's first operand, 0 if it has none, or {@link #ABSENT}. */
    int decoration(int id, int kind) {
        return memberDecoration(id, ABSENT, kind);
    }

    int memberDecoration(int structType, int member, int kind) {
        return decorations.getOrDefault(new Decoration(structType, member, kind), ABSENT);
    }

    /** Returns the type that a word of another instruction names. It must come earlier, so no walk can loop. */
    Instruction type(Instruction user, int wordIndex) {
        Instruction type = definitions.get(user.word(wordIndex));
        if (type == null || type.start() >= user.start()) {
            throw malformed("type %" + user.word(wordIndex) + " is used before it is defined");
        }
        return type;
    }

    int constant(int id) {
        Instruction constant = definitions.get(id);
        if (constant == null || (constant.opcode() != OP_CONSTANT && constant.opcode() != OP_SPEC_CONSTANT)) {
            throw malformed("%" + id + " must be a plain constant");
        }
        return constant.word(3);
    }

    static ShaderException malformed(String cause) {
        return new ShaderException("this is not usable SPIR-V: " + cause);
    }
}
