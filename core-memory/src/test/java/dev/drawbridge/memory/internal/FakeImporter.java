package dev.drawbridge.memory.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.memory.WriteTracking;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;

/** A driver that touches no memory, and objects to a misaligned import or a second destruction. */
final class FakeImporter implements Importer<FakeImporter.Handle> {
    record Handle(int number, long backingId, long offset, long bytes, boolean writable) {}

    final Set<Handle> undestroyed = new HashSet<>();
    long alignmentBytes = 4096;
    long maxBytes = 1L << 32;
    long deviceBytes = Long.MAX_VALUE;
    Predicate<Handle> wrongKind = handle -> false;
    int attempts;

    /** Returns native memory at a made-up address, for tests that never copy. */
    static HostMemory imaginaryMemory(long address, long bytes) {
        return HostMemory.ofNative(address, bytes, WriteTracking.REPORTED);
    }

    long residentBytes() {
        return undestroyed.stream().mapToLong(Handle::bytes).sum();
    }

    @Override
    public long alignmentBytes() {
        return alignmentBytes;
    }

    @Override
    public long maxBytes() {
        return maxBytes;
    }

    @Override
    public Handle importMemory(HostMemory backing, long backingOffset, long bytes, boolean writable) {
        assertThat(((backing.nativeAddress() + backingOffset) | bytes) % alignmentBytes)
                .isZero();
        assertThat(bytes).isBetween(1L, maxBytes);
        Handle handle = new Handle(++attempts, backing.id(), backingOffset, bytes, writable);
        if (wrongKind.test(handle) || !canImportFreshMemory(bytes)) {
            return null;
        }
        undestroyed.add(handle);
        return handle;
    }

    @Override
    public boolean canImportFreshMemory(long bytes) {
        return residentBytes() + bytes <= deviceBytes;
    }

    @Override
    public void destroy(Handle handle) {
        assertThat(undestroyed.remove(handle)).as("%s was alive", handle).isTrue();
    }
}
