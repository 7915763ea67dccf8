package dev.drawbridge.examples.psp.chip;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the immutable description that was made for some register values, so that meeting them again allocates
 * nothing. It holds no guest data and no resource, so nothing ever has to invalidate it.
 */
public final class Memo<V> {
    private static final int MAX_ENTRIES = 1 << 14;
    private static final int MAX_PARTS = 48;

    private final Map<Key, V> made = new HashMap<>();
    private final Supplier<V> maker;
    private Key key = new Key();

    public Memo(Supplier<V> maker) {
        this.maker = maker;
    }

    /** Starts a key, which must come to hold all that the maker reads. */
    public Memo<V> with(int part) {
        key.count = 0;
        key.hash = 0;
        return and(part);
    }

    public Memo<V> and(int part) {
        key.parts[key.count++] = part;
        key.hash = key.hash * 31 + part;
        return this;
    }

    public V get() {
        V value = made.get(key);
        if (value == null) {
            if (made.size() == MAX_ENTRIES) {
                made.clear();
            }
            value = maker.get();
            made.put(key, value);
            key = new Key();
        }
        return value;
    }

    /** Is filled in again for each look-up, until the map takes it. */
    private static final class Key {
        final int[] parts = new int[MAX_PARTS];
        int count;
        int hash;

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key that && Arrays.equals(parts, 0, count, that.parts, 0, that.count);
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }
}
