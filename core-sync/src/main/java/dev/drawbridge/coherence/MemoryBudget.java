package dev.drawbridge.coherence;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Lists what is resident, and adds up its size. */
final class MemoryBudget {
    private final long limitBytes;
    private final Set<Resident> residents = new LinkedHashSet<>();
    private long usedBytes;

    MemoryBudget(long limitBytes) {
        this.limitBytes = limitBytes;
    }

    void add(Resident resident) {
        residents.add(resident);
        usedBytes += resident.residentBytes();
    }

    void remove(Resident resident) {
        residents.remove(resident);
        usedBytes -= resident.residentBytes();
    }

    /** Notes that a resident has grown. */
    void charge(long bytes) {
        usedBytes += bytes;
    }

    boolean hasRoomFor(long bytes) {
        return bytes <= limitBytes - usedBytes;
    }

    /** Evicting goes some way below the limit, so that it is not needed again at once. */
    boolean isComfortable() {
        return hasRoomFor(limitBytes / 4);
    }

    List<Resident> leastRecentlyUsedFirst() {
        List<Resident> sorted = new ArrayList<>(residents);
        sorted.sort(Comparator.comparingLong(Resident::lastUse));
        return sorted;
    }
}
