package dev.drawbridge.shader;

import static org.lwjgl.util.spvc.Spv.SpvDecorationSpecId;
import static org.lwjgl.util.spvc.Spv.SpvOpDecorate;
import static org.lwjgl.util.spvc.Spv.SpvOpSpecConstant;
import static org.lwjgl.util.spvc.Spv.SpvOpSpecConstantFalse;
import static org.lwjgl.util.spvc.Spv.SpvOpSpecConstantTrue;
import static org.lwjgl.util.spvc.Spv.SpvOpTypeFloat;
import static org.lwjgl.util.spvc.Spv.SpvOpTypeInt;

import dev.drawbridge.spi.device.Instruction;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Map;

/** Makes given values the defaults of a module's specialization constants, as its instructions are copied in order. */
final class Specializer {
    private final Map<Integer, Long> bitsBySpecId;
    private final Int2LongOpenHashMap bitsById = new Int2LongOpenHashMap();
    private final Int2ObjectOpenHashMap<Instruction> types = new Int2ObjectOpenHashMap<>();

    Specializer(Map<Integer, Long> bitsBySpecId) {
        this.bitsBySpecId = bitsBySpecId;
    }

    void copy(Instruction instruction, ModuleWriter out) {
        int opcode = instruction.opcode();
        if (opcode == SpvOpDecorate && instruction.word(2) == SpvDecorationSpecId) {
            Long bits = bitsBySpecId.get(instruction.word(3));
            if (bits != null) {
                bitsById.put(instruction.word(1), bits.longValue());
            }
        } else if (opcode == SpvOpTypeInt || opcode == SpvOpTypeFloat) {
            types.put(instruction.word(1), instruction);
        }
        boolean isBoolean = opcode == SpvOpSpecConstantTrue || opcode == SpvOpSpecConstantFalse;
        if (!(isBoolean || opcode == SpvOpSpecConstant) || !bitsById.containsKey(instruction.word(2))) {
            out.copy(instruction);
        } else if (isBoolean) {
            out.add(
                    bitsById.get(instruction.word(2)) != 0 ? SpvOpSpecConstantTrue : SpvOpSpecConstantFalse,
                    instruction.wordsFrom(1));
        } else {
            number(instruction.word(1), instruction.word(2), out);
        }
    }

    /** A literal narrower than a word is extended by its sign if it has one, and else by zeros. */
    private void number(int typeId, int id, ModuleWriter out) {
        Instruction type = types.get(typeId);
        int spare = Long.SIZE - type.word(2);
        long high = bitsById.get(id) << spare;
        long bits = type.opcode() == SpvOpTypeInt && type.word(3) != 0 ? high >> spare : high >>> spare;
        if (spare == 0) {
            out.add(SpvOpSpecConstant, typeId, id, (int) bits, (int) (bits >> Integer.SIZE));
        } else {
            out.add(SpvOpSpecConstant, typeId, id, (int) bits);
        }
    }
}
