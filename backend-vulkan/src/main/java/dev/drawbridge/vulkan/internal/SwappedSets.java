package dev.drawbridge.vulkan.internal;

import static org.lwjgl.vulkan.VK10.VK_NULL_HANDLE;

/**
 * The sets found while only one place kept changing, as when draws differ in one texture. Everything else being known to be
 * the same, that place's resource finds the set with no hashing.
 */
final class SwappedSets {
    private static final int ENTRIES = 4096;
    private static final int NONE = -1;
    // An entry: the run in which it was made, the set, and the place's key.
    private static final int RUN = 0;
    private static final int SET = 1;
    private static final int KEY = 2;
    private static final int ENTRY_WORDS = KEY + BindingTable.KEY_WORDS;

    private final long[] entries = new long[ENTRIES * ENTRY_WORDS];
    private long run = 1;
    private long swappedMask;
    private int place = NONE;

    /** Comes when the sets found so far may be gone. */
    void forget() {
        run++;
    }

    /** Takes the places that have changed since the last call, and returns {@code VK_NULL_HANDLE} unless it knows the set. */
    long find(long changedMask, BindingTable table) {
        if (changedMask != swappedMask) {
            swappedMask = changedMask;
            place = Long.bitCount(changedMask) == 1 ? Long.numberOfTrailingZeros(changedMask) : NONE;
            forget();
        }
        if (place == NONE) {
            return VK_NULL_HANDLE;
        }
        int entry = entryOf(table);
        return entries[entry + RUN] == run && table.hasKey(place, entries, entry + KEY)
                ? entries[entry + SET]
                : VK_NULL_HANDLE;
    }

    /** Notes the set for the table that was just asked about. */
    void add(long set, BindingTable table) {
        if (place != NONE) {
            int entry = entryOf(table);
            entries[entry + RUN] = run;
            entries[entry + SET] = set;
            table.copyKey(place, entries, entry + KEY);
        }
    }

    private int entryOf(BindingTable table) {
        return (int) (table.resourceId(place) & (ENTRIES - 1)) * ENTRY_WORDS;
    }
}
