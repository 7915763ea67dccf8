package dev.drawbridge.memory.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * An optional value for each leaf of a backing, with one lazily made directory for each GiB. One thread writes and any
 * may read; every access is volatile.
 */
final class LeafTable<T> {
    private static final int DIRECTORY_SHIFT = 12;
    private static final int DIRECTORY_LEAVES = 1 << DIRECTORY_SHIFT;
    private static final VarHandle DIRECTORY = MethodHandles.arrayElementVarHandle(Object[][].class);
    private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(Object[].class);

    private final Object[][] directories;
    private final int leavesPerDirectory;

    LeafTable(long backingBytes) {
        long lastLeaf = Leaves.leafOf(backingBytes - 1);
        directories = new Object[(int) (lastLeaf >>> DIRECTORY_SHIFT) + 1][];
        leavesPerDirectory = (int) Math.min(DIRECTORY_LEAVES, lastLeaf + 1);
    }

    @SuppressWarnings("unchecked") // Only put() fills a slot.
    @Nullable
    T get(long leaf) {
        Object[] directory = (Object[]) DIRECTORY.getVolatile(directories, (int) (leaf >>> DIRECTORY_SHIFT));
        return directory == null ? null : (T) SLOT.getVolatile(directory, (int) leaf & (DIRECTORY_LEAVES - 1));
    }

    void put(long leaf, T value) {
        int index = (int) (leaf >>> DIRECTORY_SHIFT);
        if (directories[index] == null) {
            DIRECTORY.setVolatile(directories, index, new Object[leavesPerDirectory]);
        }
        SLOT.setVolatile(directories[index], (int) leaf & (DIRECTORY_LEAVES - 1), value);
    }

    /** Returns the first leaf from {@code from} on that has a value, or -1. For the writer. */
    long next(long from) {
        for (long leaf = from; leaf >>> DIRECTORY_SHIFT < directories.length; leaf++) {
            Object[] directory = directories[(int) (leaf >>> DIRECTORY_SHIFT)];
            int slot = (int) leaf & (DIRECTORY_LEAVES - 1);
            if (directory == null || slot >= directory.length) {
                leaf |= DIRECTORY_LEAVES - 1;
            } else if (directory[slot] != null) {
                return leaf;
            }
        }
        return -1;
    }

    void clear() {
        for (int index = 0; index < directories.length; index++) {
            DIRECTORY.setVolatile(directories, index, (Object[]) null);
        }
    }
}
