package dev.drawbridge.coherence;

import dev.drawbridge.memory.internal.ReportEpoch;
import dev.drawbridge.spi.device.Placement;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Lists what is resident, and adds up its size. */
final class MemoryBudget {
    /** However small they are: each costs heap. */
    private static final int MAX_IMAGES = 16_384;

    private static final int LEAST_HOST_VISITS = 16;

    private final ReportEpoch epoch;
    private final long limitBytes;
    private final Set<Resident> onDevice = new LinkedHashSet<>();

    /** No budget bounds these, so an eviction visits only some, in turn. */
    private final ObjectLinkedOpenHashSet<Mirror> inHost = new ObjectLinkedOpenHashSet<>();

    private int newInHost;
    private long usedBytes;
    private int images;
    private boolean turnedAway;

    MemoryBudget(ReportEpoch epoch, long limitBytes) {
        this.epoch = epoch;
        this.limitBytes = limitBytes;
    }

    void add(Resident resident) {
        if (resident instanceof Mirror mirror && mirror.placement == Placement.HOST) {
            inHost.add(mirror);
            newInHost++;
        } else {
            onDevice.add(resident);
        }
        images += resident instanceof Mirror ? 0 : 1;
        usedBytes += resident.residentBytes();
    }

    void remove(Resident resident) {
        if (!onDevice.remove(resident) && resident instanceof Mirror mirror) {
            inHost.remove(mirror);
        }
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

    /** Returns the mirrors in host memory whose turn it is: twice as many as have come, so that idle ones cannot pile up. */
    List<Mirror> someInHost() {
        List<Mirror> some =
                inHost.stream().limit(LEAST_HOST_VISITS + 2L * newInHost).toList();
        some.forEach(inHost::addAndMoveToLast);
        newInHost = 0;
        return some;
    }

    List<Resident> leastRecentlyUsedOnDevice() {
        List<Resident> sorted = new ArrayList<>(onDevice);
        sorted.sort(Comparator.comparingLong(Resident::lastUse));
        return sorted;
    }

    List<Resident> all() {
        List<Resident> all = leastRecentlyUsedOnDevice();
        all.addAll(inHost);
        return all;
    }
}
