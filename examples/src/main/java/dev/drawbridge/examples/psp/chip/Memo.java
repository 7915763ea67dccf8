package dev.drawbridge.examples.psp.chip;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Remembers the immutable description that was made for some register values, so that meeting them again allocates
 * nothing. It holds no guest data and no resource, so nothing ever has to invalidate it.
 */
public final class Memo<V> {
    private static final int MAX_ENTRIES = 1 << 14;

    private final Map<IntArrayList, V> made = new HashMap<>();
    private final IntArrayList key = new IntArrayList();
    private final Supplier<V> maker;

    public Memo(Supplier<V> maker) {
        this.maker = maker;
    }

    /** Starts a key, which must come to hold all that the maker reads. */
    public Memo<V> with(int part) {
        key.clear();
        return and(part);
    }

    public Memo<V> and(int part) {
        key.add(part);
        return this;
    }

    public V get() {
        V value = made.get(key);
        if (value == null) {
            if (made.size() == MAX_ENTRIES) {
                made.clear();
            }
            value = maker.get();
            made.put(key.clone(), value);
        }
        return value;
    }
}
