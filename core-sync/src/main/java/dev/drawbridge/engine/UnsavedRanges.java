package dev.drawbridge.engine;

import dev.drawbridge.DeviceLostException;
import dev.drawbridge.memory.internal.AddressSpace;
import dev.drawbridge.memory.internal.Ownership;
import dev.drawbridge.memory.internal.Range;
import dev.drawbridge.spi.Engine;
import java.util.ArrayList;
import java.util.List;

/** Lists the guest addresses whose newest bytes guest memory does not hold. */
final class UnsavedRanges {
    private UnsavedRanges() {}

    static List<DeviceLostException.Range> of(AddressSpace memory, Engine engine) {
        List<DeviceLostException.Range> found = new ArrayList<>();
        for (Range mapping : memory.lease().ranges()) {
            long end = mapping.backingOffset() + mapping.bytes();
            engine.collectOwned(mapping.backing(), mapping.backingOffset(), end);
            Ownership owned = mapping.backing().ownership();
            for (long at = owned.nextSet(mapping.backingOffset(), end); at < end; ) {
                long runEnd = owned.nextClear(at, end);
                found.add(new DeviceLostException.Range(mapping.address() + at - mapping.backingOffset(), runEnd - at));
                at = owned.nextSet(runEnd, end);
            }
        }
        return found;
    }
}
