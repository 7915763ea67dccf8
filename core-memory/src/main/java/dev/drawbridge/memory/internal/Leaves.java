package dev.drawbridge.memory.internal;

/** The geometry of every byte set here: 64 bytes to a word, 64 words to a page, 64 pages to a leaf. */
final class Leaves {
    static final int WORD_SHIFT = 6;
    static final int PAGE_SHIFT = 12;
    static final int LEAF_SHIFT = 18;
    static final int PAGE_BYTES = 1 << PAGE_SHIFT;
    static final int LEAF_BYTES = 1 << LEAF_SHIFT;

    private Leaves() {}

    /** Returns the bits {@code first} to {@code last}, both included and both taken modulo 64. */
    static long bits(int first, int last) {
        return (-1L << first) & (-1L >>> ~last);
    }

    /** Returns the bits of word {@code word} that stand for bytes in {@code [start, end)}, which must meet it. */
    static long bytesOfWord(int word, int start, int end) {
        int base = word << WORD_SHIFT;
        return bits(Math.max(start, base), Math.min(end - 1, base + Long.SIZE - 1));
    }

    /** Returns a bit for each page that meets {@code [start, end)}, a non-empty span of one leaf. */
    static long pages(int start, int end) {
        return bits(start >>> PAGE_SHIFT, (end - 1) >>> PAGE_SHIFT);
    }

    static int inPage(long offset) {
        return (int) offset & (PAGE_BYTES - 1);
    }

    /** Returns how much of {@code [offset, end)} lies in its first page. */
    static int bytesInPage(long offset, long end) {
        return (int) Math.min(end - offset, PAGE_BYTES - inPage(offset));
    }

    static long leafOf(long offset) {
        return offset >>> LEAF_SHIFT;
    }

    static long leafStart(long leaf) {
        return leaf << LEAF_SHIFT;
    }

    /** Returns an offset as seen from a leaf's start, clamped to that leaf. */
    static int within(long leaf, long offset) {
        return (int) Math.max(0, Math.min(LEAF_BYTES, offset - leafStart(leaf)));
    }
}
