package dev.drawbridge.agx.model;

import dev.drawbridge.Surface;
import dev.drawbridge.agx.AgxBinding;
import dev.drawbridge.memory.internal.HostMemory;
import dev.drawbridge.memory.internal.Lease;
import dev.drawbridge.memory.internal.Range;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Translates addresses to the model's flat memory, in which the driver's scratch memory comes first. */
final class PageTables {
    /** GPU-written memory of the driver's own starts here, and what the CPU writes lies below. */
    static final long SCRATCH_ADDRESS = 0x8000_0000_0000L;

    private static final long PAGE_BYTES = 16_384;

    private final Map<Long, Long> basesByBackingId = new HashMap<>();
    private long nextBase = 1L << 48;
    private @Nullable Lease lease;

    void follow(Lease current) {
        lease = current;
    }

    /** Adds the touches of a binding; of a surface, those of its rows. */
    void translate(AgxBinding binding, List<Touch> touches) {
        Surface surface = binding.surface();
        long rowBytes =
                surface == null ? 0 : (long) surface.width() * surface.format().texelBytes();
        if (surface == null || rowBytes == surface.pitchBytes()) {
            translate(binding.isGuestAddress(), binding.address(), binding.sizeBytes(), touches);
            return;
        }
        for (long row = 0; row < surface.height(); row++) {
            translate(binding.isGuestAddress(), binding.address() + row * surface.pitchBytes(), rowBytes, touches);
        }
    }

    void translate(boolean guest, long address, long sizeBytes, List<Touch> touches) {
        if (!guest) {
            if (address >= SCRATCH_ADDRESS) {
                touches.add(new Touch(address, address - SCRATCH_ADDRESS, address - SCRATCH_ADDRESS + sizeBytes));
            }
            return;
        }
        for (long done = 0; done < sizeBytes; ) {
            Range range =
                    Objects.requireNonNull(Objects.requireNonNull(lease).find(address + done), "an unmapped binding");
            long bytes = Math.min(sizeBytes - done, range.end() - (address + done));
            touches.add(through(range, address + done, bytes));
            done += bytes;
        }
    }

    Touch through(Range range, long address, long sizeBytes) {
        long start = baseOf(range.backing()) + range.backingOffset() + (address - range.address());
        return new Touch(address, start, start + sizeBytes);
    }

    /** The host has no guest address, so a report names the offset in the backing. */
    Touch ofHost(HostMemory backing, long start, long end) {
        long base = baseOf(backing);
        return new Touch(start, base + start, base + end);
    }

    void forget(HostMemory backing) {
        basesByBackingId.remove(backing.id());
    }

    /** Every backing starts a page. */
    private long baseOf(HostMemory backing) {
        return basesByBackingId.computeIfAbsent(backing.id(), id -> {
            long base = nextBase;
            nextBase = Math.addExact(nextBase, (backing.sizeBytes() / PAGE_BYTES + 1) * PAGE_BYTES);
            return base;
        });
    }
}
