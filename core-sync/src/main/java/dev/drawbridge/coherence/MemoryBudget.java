package dev.drawbridge.coherence;

import dev.drawbridge.memory.internal.ReportEpoch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Lists what is resident, and adds up its size. */
final class MemoryBudget {
    /** However small they are: each costs heap, and time where surfaces overlap. */
    private static final int MAX_IMAGES = 16_384;

    private final ReportEpoch epoch;
    private final long limitBytes;
    private final Set<Resident> residents = new LinkedHashSet<>();
    private long usedBytes;
    private int images;
    private boolean turnedAway;

    MemoryBudget(ReportEpoch epoch, long limitBytes) {
        this.epoch = epoch;
        this.limitBytes = limitBytes;
    }

    void add(Resident resident) {
        residents.add(resident);
        images += resident instanceof Mirror ? 0 : 1;
        usedBytes += resident.residentBytes();
    }

    void remove(Resident resident) {
        residents.remove(resident);
        epoch.advance();
        images -= resident instanceof Mirror ? 0 : 1;
        usedBytes -= resident.residentBytes();
    }

    /** Notes that a resident has grown. */
    void charge(long bytes) {
        usedBytes += bytes;
    }

    /** Says whether something new may go to the device. If not, the next eviction makes room for the next one. */
    boolean admits(long bytes) {
        boolean room = hasRoomFor(bytes);
        turnedAway |= !room;
        return room;
    }

    /** Says whether it is time to evict; asking counts as doing so. */
    boolean takePressure() {
        boolean pressed = turnedAway || usedBytes > limitBytes || images > MAX_IMAGES;
        if (pressed) {
            turnedAway = false;
        }
        return pressed;
    }

    private boolean hasRoomFor(long bytes) {
        return bytes <= limitBytes - usedBytes;
    }

    /** Evicting goes some way below the limit, so that it is not needed again at once. */
    boolean isComfortable() {
        return hasRoomFor(limitBytes / 4) && images <= MAX_IMAGES - MAX_IMAGES / 4;
    }

    List<Resident> leastRecentlyUsedFirst() {
        List<Resident> sorted = new ArrayList<>(residents);
        sorted.sort(Comparator.comparingLong(Resident::lastUse));
        return sorted;
    }
}
