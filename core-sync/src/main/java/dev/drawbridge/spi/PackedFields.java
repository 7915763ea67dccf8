package dev.drawbridge.spi;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Small unsigned numbers packed in words, with a hash that is kept up to date. No field crosses a word. */
public final class PackedFields {
    private static final long SPREAD = 0x9E3779B97F4A7C15L;

    private final long[] words;

    /** A sum with a term for each word, so that a change costs one term. */
    private long hash;

    /** All fields are zero. */
    public PackedFields(int bits) {
        words = new long[(bits + Long.SIZE - 1) / Long.SIZE];
    }

    public long get(int firstBit, int width) {
        return words[firstBit / Long.SIZE] >>> firstBit & -1L >>> -width;
    }

    /** Says whether that is a change. */
    public boolean set(int firstBit, int width, long value) {
        int index = firstBit / Long.SIZE;
        long old = words[index];
        long next = (old & ~(-1L >>> -width << firstBit)) | value << firstBit;
        if (next == old) {
            return false;
        }
        words[index] = next;
        hash += term(index, next) - term(index, old);
        return true;
    }

    private static long term(int index, long word) {
        return HashCommon.mix(word * (SPREAD + 2L * index));
    }

    public PackedFields copy() {
        PackedFields copy = new PackedFields(words.length * Long.SIZE);
        System.arraycopy(words, 0, copy.words, 0, words.length);
        copy.hash = hash;
        return copy;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PackedFields that && Arrays.equals(words, that.words);
    }

    @Override
    public int hashCode() {
        return Long.hashCode(hash);
    }
}
