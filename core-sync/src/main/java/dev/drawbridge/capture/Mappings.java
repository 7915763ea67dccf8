package dev.drawbridge.capture;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a replay has mapped. The capture keeps one too, to know what it has yet to say. */
final class Mappings {
    /** The guest addresses {@code [address, end)} show a bank from an offset on. */
    record Mapping(long address, long end, long bank, long offset, boolean fenced) {
        long offsetOf(long at) {
            return offset + (at - address);
        }

        long bytes() {
            return end - address;
        }

        Mapping part(long from, long to) {
            return new Mapping(from, to, bank, offsetOf(from), fenced);
        }
    }

    private final TreeMap<Long, Mapping> byAddress = new TreeMap<>(Long::compareUnsigned);

    @Nullable
    Mapping find(long address) {
        Map.Entry<Long, Mapping> floor = byAddress.floorEntry(address);
        return floor != null && below(address, floor.getValue().end) ? floor.getValue() : null;
    }

    Collection<Mapping> all() {
        return byAddress.values();
    }

    /** Adds a mapping at free addresses. */
    void add(Mapping mapping) {
        byAddress.put(mapping.address, mapping);
    }

    /** Returns the mapped parts of {@code [address, end)}. */
    List<Mapping> within(long address, long end) {
        Mapping first = find(address);
        return byAddress.subMap(first == null ? address : first.address, end).values().stream()
                .map(whole -> whole.part(below(whole.address, address) ? address : whole.address, min(whole.end, end)))
                .toList();
    }

    /** Takes out a part of one mapping. */
    void remove(Mapping part) {
        Mapping whole = Objects.requireNonNull(find(part.address));
        byAddress.remove(whole.address);
        if (whole.address != part.address) {
            add(whole.part(whole.address, part.address));
        }
        if (whole.end != part.end) {
            add(whole.part(part.end, whole.end));
        }
    }

    static boolean below(long address, long other) {
        return Long.compareUnsigned(address, other) < 0;
    }

    static long min(long address, long other) {
        return below(address, other) ? address : other;
    }
}
