package dev.drawbridge.bench.scene;

import dev.drawbridge.Drawbridge;
import dev.drawbridge.Format;
import dev.drawbridge.Surface;
import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.GuestMemory;
import dev.drawbridge.memory.MappingKind;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Unified memory, mapped as fenced, in which a scene checks what the GPU wrote. */
final class FencedRam {
    private static final int PAGE_BYTES = 16 << 10;

    private final long address;
    private final ByteBuffer bytes;
    private final Backing backing;

    /** A dry run computes nothing; its cache model checks the same reads instead. */
    private final boolean checks;

    FencedRam(GuestMemory memory, Drawbridge bridge, long address, int sizeBytes) {
        this.address = address;
        bytes = ByteBuffer.allocateDirect(sizeBytes + 2 * PAGE_BYTES)
                .alignedSlice(PAGE_BYTES)
                .order(ByteOrder.LITTLE_ENDIAN);
        backing = Backing.of(bytes);
        memory.map(address, backing, 0, (sizeBytes + PAGE_BYTES - 1) & -PAGE_BYTES, MappingKind.FENCED);
        checks = !bridge.device().name().endsWith("(dry run)");
    }

    ByteBuffer bytes() {
        return bytes.duplicate().order(ByteOrder.LITTLE_ENDIAN);
    }

    Backing backing() {
        return backing;
    }

    /** Shows the first words as {@code 0xRRGGBB}. */
    Picture picture(int width, int height) {
        return Picture.of(Surface.of(address, Format.BGRA8_UNORM, width, height), bytes);
    }

    int word(int index) {
        return bytes.getInt(index * Integer.BYTES);
    }

    void expect(int index, int value) {
        if (checks && word(index) != value) {
            throw new IllegalStateException("the word at 0x%x is 0x%08x, not 0x%08x"
                    .formatted(address + (long) index * Integer.BYTES, word(index), value));
        }
    }
}
