package dev.drawbridge.spi.device;

import dev.drawbridge.ShaderException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A view of one instruction of a SPIR-V module. Word 0 holds its length and opcode. */
public final class Instruction {
    public static final int MAGIC = 0x07230203;
    public static final int HEADER_WORDS = 5;

    private final int[] module;
    private final int start;

    private Instruction(int[] module, int start) {
        this.module = module;
        this.start = start;
    }

    /** Splits a module. Whether the instructions make sense is not checked. */
    public static List<Instruction> allOf(int[] module) {
        if (module.length < HEADER_WORDS || module[0] != MAGIC) {
            throw unusable("it does not start with the little-endian magic number");
        }
        List<Instruction> all = new ArrayList<>();
        for (int at = HEADER_WORDS; at < module.length; ) {
            Instruction next = new Instruction(module, at);
            if (next.length() == 0 || next.length() > module.length - at) {
                throw unusable("the instruction at word " + at + " has a wrong length");
            }
            all.add(next);
            at += next.length();
        }
        return all;
    }

    public static ShaderException unusable(String cause) {
        return new ShaderException("this is not usable SPIR-V: " + cause);
    }

    public int opcode() {
        return module[start] & 0xFFFF;
    }

    public int length() {
        return module[start] >>> 16;
    }

    public int word(int index) {
        return module[start + index];
    }

    /** Returns a copy of the words from one on. */
    public int[] wordsFrom(int index) {
        return Arrays.copyOfRange(module, start + index, start + length());
    }

    /** Returns the string that starts at a word. */
    public String text(int index) {
        ByteBuffer bytes = ByteBuffer.allocate((textEnd(index) - index) * Integer.BYTES);
        bytes.order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().put(module, start + index, textEnd(index) - index);
        String padded = new String(bytes.array(), StandardCharsets.UTF_8);
        return padded.substring(0, padded.indexOf(0));
    }

    /** Returns the index of the word after the string that starts at a word. */
    public int textEnd(int index) {
        int last = index;
        while (!hasZeroByte(word(last))) {
            last++;
        }
        return last + 1;
    }

    private static boolean hasZeroByte(int word) {
        return (word & 0xFF) == 0 || (word & 0xFF00) == 0 || (word & 0xFF_0000) == 0 || word >>> 24 == 0;
    }
}
