package dev.drawbridge.agx.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * Memory behind a write-back cache whose lines are tagged by address. Nothing keeps two lines of the same memory
 * coherent, a line is written back whole, and the host sees only memory.
 */
final class Caches {
    private static final long LINE_BYTES = 128;
    private static final long ABSENT = -1;
    private static final long DIRTY = 1;
    private static final long NO_TRANSLATION = Long.MIN_VALUE;

    /** The lines that were filled through one translation, by their place in memory. */
    private static final class Lines {
        final Runs versions = new Runs(ABSENT);
        final Runs dirty = new Runs(0);
        long lastStart;
        long lastEnd;
    }

    final Runs memory = new Runs(0);
    private final boolean taggedByAddress;
    private final Map<Long, Lines> byTranslation = new LinkedHashMap<>();

    /** By address: the translation of lines that have outlived their mapping. */
    private Runs leftBehind = new Runs(NO_TRANSLATION);

    /** Where lines are tagged by their place in memory, every address and the host see the same: no cache shows. */
    Caches(boolean taggedByAddress) {
        this.taggedByAddress = taggedByAddress;
    }

    /** Fills the lines that a touch misses, and returns the versions that it then reads or writes. */
    Runs open(Touch touch, boolean writes) {
        if (!taggedByAddress) {
            return memory;
        }
        Lines lines = byTranslation.computeIfAbsent(touch.translation(), translation -> new Lines());
        lines.lastStart = touch.start() & -LINE_BYTES;
        lines.lastEnd = (touch.end() + LINE_BYTES - 1) & -LINE_BYTES;
        lines.versions.forEach(lines.lastStart, lines.lastEnd, (start, end, version) -> {
            if (version == ABSENT) {
                memory.copyTo(lines.versions, start, end);
            }
        });
        if (writes) {
            lines.dirty.set(lines.lastStart, lines.lastEnd, DIRTY);
        }
        return lines.versions;
    }

    /** Says whether a touch hits lines of other memory that its addresses used to name. */
    boolean hitsOldMapping(Touch touch) {
        return leftBehind.anyMatch(
                touch.address(),
                touch.address() + (touch.end() - touch.start()),
                translation -> translation != NO_TRANSLATION && translation != touch.translation());
    }

    /** Takes a mapping away. Its lines stay, and the dirty ones can never be written back. */
    void unmap(Touch mapping) {
        Lines lines = byTranslation.get(mapping.translation());
        if (lines != null) {
            lines.dirty.set(mapping.start(), mapping.end(), 0);
            lines.versions.forEach(mapping.start(), mapping.end(), (start, end, version) -> {
                if (version != ABSENT) {
                    leftBehind.set(start + mapping.translation(), end + mapping.translation(), mapping.translation());
                }
            });
        }
    }

    /** Writes every dirty line back, in no useful order, and drops all lines. */
    void flush(Random random) {
        List<Lines> all = new ArrayList<>(byTranslation.values());
        Collections.shuffle(all, random);
        all.forEach(lines -> writeBack(lines, 0, Long.MAX_VALUE));
        byTranslation.clear();
        leftBehind = new Runs(NO_TRANSLATION);
    }

    /** Evicts some of the lines that one translation used last. */
    void evict(Random random) {
        if (!byTranslation.isEmpty()) {
            Lines lines = List.copyOf(byTranslation.values()).get(random.nextInt(byTranslation.size()));
            long start = random.nextLong(lines.lastStart, lines.lastEnd) & -LINE_BYTES;
            writeBack(lines, start, lines.lastEnd);
            lines.dirty.set(start, lines.lastEnd, 0);
            lines.versions.set(start, lines.lastEnd, ABSENT);
        }
    }

    private void writeBack(Lines lines, long from, long to) {
        lines.dirty.forEach(from, to, (start, end, state) -> {
            if (state == DIRTY) {
                lines.versions.copyTo(memory, start, end);
            }
        });
    }
}
