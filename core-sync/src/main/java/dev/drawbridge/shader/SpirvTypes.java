package dev.drawbridge.shader;

import static dev.drawbridge.shader.Spirv.ARRAY_STRIDE;
import static dev.drawbridge.shader.Spirv.MATRIX_STRIDE;
import static dev.drawbridge.shader.Spirv.OFFSET;
import static dev.drawbridge.shader.Spirv.OP_TYPE_ARRAY;
import static dev.drawbridge.shader.Spirv.OP_TYPE_FLOAT;
import static dev.drawbridge.shader.Spirv.OP_TYPE_INT;
import static dev.drawbridge.shader.Spirv.OP_TYPE_MATRIX;
import static dev.drawbridge.shader.Spirv.OP_TYPE_STRUCT;
import static dev.drawbridge.shader.Spirv.OP_TYPE_VECTOR;
import static dev.drawbridge.shader.Spirv.ROW_MAJOR;

import dev.drawbridge.format.Scalar;
import dev.drawbridge.shader.SpirvModule.Instruction;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** Measures the types of one module. */
final class SpirvTypes {
    /** Beyond every limit, and small enough that sums and products of it cannot overflow. */
    private static final long HUGE = 1 << 24;

    private static final int MAX_NESTING = 64;

    private final SpirvModule module;
    private final Map<Integer, Long> structBytes = new HashMap<>();
    private final Map<Integer, Long> locations = new HashMap<>();

    SpirvTypes(SpirvModule module) {
        this.module = module;
    }

    /** Returns the kind of number in a scalar, vector, matrix, array or image type. */
    Scalar scalar(Instruction type) {
        Instruction element = type;
        while (element.opcode() != OP_TYPE_FLOAT && element.opcode() != OP_TYPE_INT) {
            element = module.type(element, 2);
        }
        return element.opcode() == OP_TYPE_FLOAT ? Scalar.FLOAT : element.word(3) == 0 ? Scalar.UINT : Scalar.SINT;
    }

    /** Returns the distance from a block's start to the end of its last member. */
    int blockBytes(Instruction struct) {
        return (int) structBytes(struct, 0);
    }

    private long structBytes(Instruction struct, int depth) {
        Long known = structBytes.get(struct.start());
        if (known != null) {
            return known;
        }
        long end = 0;
        for (int member = 0; member < struct.length() - 2; member++) {
            long offset = capped(module.memberDecoration(struct.word(1), member, OFFSET));
            end = Math.max(end, offset + memberBytes(struct, member, module.type(struct, member + 2), deeper(depth)));
        }
        structBytes.put(struct.start(), Math.min(HUGE, end));
        return Math.min(HUGE, end);
    }

    private long memberBytes(Instruction struct, int member, Instruction type, int depth) {
        return switch (type.opcode()) {
            case OP_TYPE_STRUCT -> structBytes(type, depth);
            case OP_TYPE_ARRAY ->
                capped(module.constant(type.word(3))) * capped(module.decoration(type.word(1), ARRAY_STRIDE));
            case OP_TYPE_MATRIX -> {
                boolean rowMajor = module.memberDecoration(struct.word(1), member, ROW_MAJOR) != SpirvModule.ABSENT;
                long vectors = capped(rowMajor ? module.type(type, 2).word(3) : type.word(3));
                yield vectors * capped(module.memberDecoration(struct.word(1), member, MATRIX_STRIDE));
            }
            case OP_TYPE_VECTOR ->
                capped(type.word(3)) * capped(module.type(type, 2).word(2)) / Byte.SIZE;
            case OP_TYPE_INT, OP_TYPE_FLOAT -> capped(type.word(2)) / Byte.SIZE;
            default -> throw SpirvModule.malformed("a block holds a type with no fixed size");
        };
    }

    /** Returns how many locations an input or output of this type takes. */
    int locations(Instruction type) {
        return (int) locations(type, 0);
    }

    private long locations(Instruction type, int depth) {
        Long known = locations.get(type.start());
        if (known != null) {
            return known;
        }
        long count =
                switch (type.opcode()) {
                    case OP_TYPE_MATRIX -> capped(type.word(3));
                    case OP_TYPE_ARRAY ->
                        capped(module.constant(type.word(3))) * locations(module.type(type, 2), deeper(depth));
                    case OP_TYPE_STRUCT ->
                        IntStream.range(2, type.length())
                                .mapToLong(at -> locations(module.type(type, at), deeper(depth)))
                                .sum();
                    default -> 1;
                };
        locations.put(type.start(), Math.min(HUGE, count));
        return Math.min(HUGE, count);
    }

    private static int deeper(int depth) {
        if (depth == MAX_NESTING) {
            throw SpirvModule.malformed("types are nested more than " + MAX_NESTING + " deep");
        }
        return depth + 1;
    }

    private static long capped(int unsigned) {
        return Math.min(HUGE, Integer.toUnsignedLong(unsigned));
    }
}
