package dev.drawbridge.memory.internal;

import static dev.drawbridge.memory.internal.Leaves.LEAF_BYTES;
import static dev.drawbridge.memory.internal.Leaves.leafOf;
import static dev.drawbridge.memory.internal.Leaves.leafStart;
import static dev.drawbridge.memory.internal.Leaves.within;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A sparse, byte-exact set of non-negative offsets. A span costs a few word operations for each 256 KiB leaf that it
 * meets, and storage is reused, so the steady state allocates nothing. An empty or inverted span holds no bytes.
 *
 * <p>Not thread-safe, except that any number of threads may read while none writes.
 */
public final class ByteSet {
    private static final long[] NO_KEYS = {};
    private static final LeafBits[] NO_LEAVES = {};

    private final LeafBits.Pool pool = new LeafBits.Pool();

    /** The numbers of the leaves that have a byte set, ascending. */
    private long[] keys = NO_KEYS;

    /** Those leaves; from {@code size} on, emptied ones that wait to be reused, then nulls. */
    private LeafBits[] leaves = NO_LEAVES;

    private int size;

    /** Where the last search ended. Only a guess, so readers may race on it. */
    private int hint;

    /** Creates an empty set. */
    public ByteSet() {}

    /** Adds {@code [start, end)}. */
    public void add(long start, long end) {
        if (start >= end) {
            return;
        }
        long last = leafOf(end - 1);
        long key = leafOf(start);
        for (int index = ceiling(key); key <= last; key++, index++) {
            if (index == size || keys[index] != key) {
                insertLeaf(index, key);
            }
            leaves[index].fill(within(key, start), within(key, end), true);
        }
    }

    /** Removes {@code [start, end)}. */
    public void remove(long start, long end) {
        if (start >= end || size == 0) {
            return;
        }
        long last = leafOf(end - 1);
        int index = ceiling(leafOf(start));
        int kept = index;
        for (; index < size && keys[index] <= last; index++) {
            leaves[index].fill(within(keys[index], start), within(keys[index], end), false);
            if (leaves[index].occupiedPages() != 0) {
                moveLeaf(index, kept++);
            }
        }
        if (kept < index) {
            while (index < size) {
                moveLeaf(index++, kept++);
            }
            size = kept;
        }
    }

    /** Tells whether any byte of {@code [start, end)} is set. */
    public boolean intersects(long start, long end) {
        return nextSet(start, end) < end;
    }

    /** Tells whether every byte of {@code [start, end)} is set. */
    public boolean covers(long start, long end) {
        long key = leafOf(start);
        if (start < end && key == leafOf(end - 1)) {
            int index = ceiling(key);
            return index < size
                    && keys[index] == key
                    && leaves[index].covers((int) start & (LEAF_BYTES - 1), (int) (end - leafStart(key)));
        }
        return nextClear(start, end) >= end;
    }

    /** Returns the first set offset in {@code [from, limit)}, or {@code limit}. */
    public long nextSet(long from, long limit) {
        if (size == 0 || from >= limit) {
            return limit;
        }
        for (int index = ceiling(leafOf(from)); index < size && leafStart(keys[index]) < limit; index++) {
            int found = leaves[index].next(within(keys[index], from), true);
            if (found < LEAF_BYTES) {
                return Math.min(limit, leafStart(keys[index]) + found);
            }
        }
        return limit;
    }

    /** Returns the first clear offset in {@code [from, limit)}, or {@code limit}. */
    public long nextClear(long from, long limit) {
        long at = from;
        for (int index = ceiling(leafOf(at)); at < limit && index < size && keys[index] == leafOf(at); index++) {
            at = leafStart(keys[index]) + leaves[index].next(within(keys[index], at), false);
        }
        return Math.min(at, limit);
    }

    /** Tells whether no byte is set. */
    public boolean isEmpty() {
        return size == 0;
    }

    /** Removes everything, and keeps the storage. */
    public void clear() {
        while (size > 0) {
            leaves[--size].clear();
        }
    }

    /** Returns a leaf that has a byte set. It stays that leaf's for as long as one is. */
    @Nullable
    LeafBits leaf(long key) {
        int index = ceiling(key);
        return index < size && keys[index] == key ? leaves[index] : null;
    }

    /** Returns the index of the first leaf whose number is at least {@code key}. */
    private int ceiling(long key) {
        if (size == 0 || key <= keys[0]) {
            return 0;
        }
        if (key > keys[size - 1]) {
            return size;
        }
        // Among neighbouring leaves, the distance in keys is the distance in indices.
        int from = Math.min(hint, size - 1);
        long guess = from + (key - keys[from]);
        if (guess >= 0 && guess < size && keys[(int) guess] == key) {
            return (int) guess;
        }
        int found = Arrays.binarySearch(keys, 0, size, key);
        int index = found >= 0 ? found : -found - 1;
        hint = index;
        return index;
    }

    private void insertLeaf(int index, long key) {
        if (size == keys.length) {
            keys = Arrays.copyOf(keys, Math.max(2, size * 2));
            leaves = Arrays.copyOf(leaves, keys.length);
        }
        LeafBits leaf = leaves[size] != null ? leaves[size] : new LeafBits(pool);
        if (index < size) {
            System.arraycopy(keys, index, keys, index + 1, size - index);
            System.arraycopy(leaves, index, leaves, index + 1, size - index);
        }
        keys[index] = key;
        leaves[index] = leaf;
        size++;
    }

    /** Swaps, so that the emptied leaf at {@code to} drifts towards the spare ones. */
    private void moveLeaf(int from, int to) {
        LeafBits emptied = leaves[to];
        keys[to] = keys[from];
        leaves[to] = leaves[from];
        leaves[from] = emptied;
    }
}
