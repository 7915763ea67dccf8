package dev.drawbridge.shader;

import static org.lwjgl.util.spvc.Spv.SpvDecorationBinding;
import static org.lwjgl.util.spvc.Spv.SpvDecorationDescriptorSet;
import static org.lwjgl.util.spvc.Spv.SpvOpCapability;
import static org.lwjgl.util.spvc.Spv.SpvOpCopyObject;
import static org.lwjgl.util.spvc.Spv.SpvOpDecorate;
import static org.lwjgl.util.spvc.Spv.SpvOpEntryPoint;
import static org.lwjgl.util.spvc.Spv.SpvOpFunction;
import static org.lwjgl.util.spvc.Spv.SpvOpLoad;
import static org.lwjgl.util.spvc.Spv.SpvOpName;
import static org.lwjgl.util.spvc.Spv.SpvOpSampledImage;
import static org.lwjgl.util.spvc.Spv.SpvOpTypePointer;
import static org.lwjgl.util.spvc.Spv.SpvOpVariable;
import static org.lwjgl.util.spvc.Spv.SpvStorageClassUniformConstant;

import dev.drawbridge.spi.device.Instruction;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Copies a module with new bindings in set 0, and with new variables for its samplings. A variable that gets no binding leaves the interface.
 * The capabilities to index arrays of descriptors go too, since those are split. */
final class BindingEditor {
    /** From this version on, an entry point lists variables of every class. */
    private static final int VERSION_1_4 = 0x10400;

    private static final int VERSION_WORD = 1;
    private static final int BOUND_WORD = 3;

    private final int[] module;
    private final List<Instruction> code;
    private final Int2ObjectOpenHashMap<Instruction> definitions = new Int2ObjectOpenHashMap<>();
    private final Int2IntOpenHashMap pointees = new Int2IntOpenHashMap();
    private final SortedMap<Integer, Integer> bindings = new TreeMap<>();

    /** The pointer type of each new variable. */
    private final SortedMap<Integer, Integer> added = new TreeMap<>();

    /** The variables that each {@code OpSampledImage} is to take its image and sampler from. */
    private final Int2ObjectOpenHashMap<int[]> samplings = new Int2ObjectOpenHashMap<>();

    /** The variables whose loads are left out, since the samplings have loads of their own. */
    private final IntSet dropped = new IntOpenHashSet();

    private int nextId;

    BindingEditor(int[] module) {
        this.module = module;
        code = Instruction.allOf(module);
        nextId = module[BOUND_WORD];
        for (Instruction instruction : code) {
            switch (instruction.opcode()) {
                case SpvOpTypePointer -> pointees.put(instruction.word(1), instruction.word(3));
                case SpvOpVariable, SpvOpLoad, SpvOpCopyObject -> definitions.put(instruction.word(2), instruction);
                default -> {}
            }
        }
    }

    List<Instruction> samplings() {
        return Code.withOpcode(code, SpvOpSampledImage).toList();
    }

    /** Returns the variable that an image or sampler was loaded from, or what else it comes from. */
    int sourceOf(int id) {
        int source = id;
        while (definitions.containsKey(source) && definitions.get(source).opcode() != SpvOpVariable) {
            source = definitions.get(source).word(3);
        }
        return source;
    }

    void bind(int variable, int binding) {
        bindings.put(variable, binding);
    }

    boolean isBound(int variable) {
        return bindings.containsKey(variable);
    }

    /** Returns a variable of the same type at a binding: one that is there already, this one if it has no binding yet, or a new one. */
    int twinAt(int variable, int binding) {
        int type = pointerType(variable);
        for (Map.Entry<Integer, Integer> bound : bindings.entrySet()) {
            if (bound.getValue() == binding && pointerType(bound.getKey()) == type) {
                return bound.getKey();
            }
        }
        int twin = variable;
        if (isBound(variable)) {
            twin = nextId++;
            added.put(twin, type);
        }
        bind(twin, binding);
        return twin;
    }

    void sampleFrom(Instruction sampling, int image, int sampler) {
        samplings.put(sampling.word(2), new int[] {image, sampler});
    }

    void dropLoads(int sampler) {
        dropped.add(sampler);
    }

    private int pointerType(int variable) {
        Integer type = added.get(variable);
        return type != null ? type : definitions.get(variable).word(1);
    }

    int[] finish() {
        IntSet hadBindings = IntOpenHashSet.toSet(
                code.stream().filter(BindingEditor::binds).mapToInt(decoration -> decoration.word(1)));
        ModuleWriter out = new ModuleWriter(module);
        boolean decorated = false;
        boolean declared = false;
        for (Instruction instruction : code) {
            if (!decorated && binds(instruction)) {
                decorated = true;
                bindings.forEach((variable, binding) -> {
                    out.add(SpvOpDecorate, variable, SpvDecorationDescriptorSet, 0);
                    out.add(SpvOpDecorate, variable, SpvDecorationBinding, binding);
                });
            } else if (!declared && instruction.opcode() == SpvOpFunction) {
                declared = true;
                added.forEach(
                        (variable, type) -> out.add(SpvOpVariable, type, variable, SpvStorageClassUniformConstant));
            }
            if (instruction.opcode() == SpvOpEntryPoint) {
                out.add(SpvOpEntryPoint, entryOperands(instruction, hadBindings));
            } else if (instruction.opcode() == SpvOpSampledImage && samplings.containsKey(instruction.word(2))) {
                int[] from = samplings.get(instruction.word(2));
                out.add(
                        SpvOpSampledImage,
                        instruction.word(1),
                        instruction.word(2),
                        load(from[0], out),
                        load(from[1], out));
            } else if (!isObsolete(instruction)) {
                out.copy(instruction);
            }
        }
        int[] edited = out.finish();
        edited[BOUND_WORD] = nextId;
        return edited;
    }

    private boolean isObsolete(Instruction instruction) {
        return switch (instruction.opcode()) {
            case SpvOpLoad, SpvOpCopyObject -> isDroppedLoad(instruction.word(2));
            case SpvOpCapability -> Code.isForIndexing(instruction.word(1));
            case SpvOpName -> isDroppedLoad(instruction.word(1));
            case SpvOpDecorate ->
                binds(instruction) ? isBound(instruction.word(1)) : isDroppedLoad(instruction.word(1));
            default -> false;
        };
    }

    private boolean isDroppedLoad(int id) {
        return !dropped.contains(id) && dropped.contains(sourceOf(id));
    }

    private int[] entryOperands(Instruction entry, IntSet hadBindings) {
        IntArrayList operands = new IntArrayList(entry.wordsFrom(1), 0, entry.textEnd(3) - 1);
        Arrays.stream(entry.wordsFrom(entry.textEnd(3)))
                .filter(id -> !hadBindings.contains(id))
                .forEach(operands::add);
        if (module[VERSION_WORD] >= VERSION_1_4) {
            operands.addAll(bindings.keySet());
        }
        return operands.toIntArray();
    }

    private int load(int variable, ModuleWriter out) {
        int result = nextId++;
        out.add(SpvOpLoad, pointees.get(pointerType(variable)), result, variable);
        return result;
    }

    private static boolean binds(Instruction instruction) {
        return instruction.opcode() == SpvOpDecorate
                && (instruction.word(2) == SpvDecorationDescriptorSet || instruction.word(2) == SpvDecorationBinding);
    }
}
