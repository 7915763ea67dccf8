package dev.drawbridge.oracle;

import dev.drawbridge.ByteSwap;
import org.jspecify.annotations.Nullable;

/**
 * Where vertices, indices or uniforms come from: guest memory, or the caller's data.
 *
 * @param sizeBytes the window, or the size of a uniform binding; {@link #UNBOUNDED} for none
 */
record Source(long address, int sizeBytes, @Nullable Data inline, ByteSwap swap) {
    static final int UNBOUNDED = Integer.MAX_VALUE;

    static Source guest(long address, int sizeBytes) {
        return new Source(address, sizeBytes, null, ByteSwap.NONE);
    }

    static Source inline(Data data) {
        return new Source(0, data.size(), data, ByteSwap.NONE);
    }

    /** Only guest indices and uniforms have a swap of their own. */
    Source swapped(ByteSwap order) {
        return new Source(
                address, sizeBytes == UNBOUNDED ? UNBOUNDED : Layouts.wholeUnits(sizeBytes, order), null, order);
    }

    /** Says whether the bytes between two offsets can be read. */
    boolean holds(Effect effect, long start, long end) {
        return end <= sizeBytes && (inline != null || effect.isReadable(between(start, end)));
    }

    /** Notes that the library may fetch the bytes between two offsets. */
    void prefer(Effect effect, long start, long end) {
        effect.mayRejectUnless(end <= sizeBytes);
        if (inline == null && end <= sizeBytes) {
            effect.prefer(between(start, end), false);
        }
    }

    /** The same, where it must do without them if they are not there. */
    void mayUse(Effect effect, long start, long end) {
        if (inline == null && holds(effect, start, end)) {
            effect.prefer(between(start, end), false);
        } else if (inline == null) {
            effect.used.add(between(start, end));
        }
    }

    int read(Effect effect, long offset) {
        return inline != null
                ? inline.at((int) offset)
                : effect.read(address + Layouts.swapped(offset, swap), Effect.EVERYONE);
    }

    void requireAsUniforms(Effect effect, int blockBytes) {
        effect.rejectUnless(holds(effect, 0, Math.min(sizeBytes, blockBytes)));
        prefer(effect, 0, sizeBytes);
    }

    /** Shaders read the first and the last four words of a block. */
    int mixAsUniforms(Effect effect, int blockBytes, int hash) {
        for (int index = 0; index < 8; index++) {
            int start = index < 4 ? 4 * index : blockBytes - 4 * (8 - index);
            int word = 0;
            for (int i = 0; i < 4 && start + i < sizeBytes; i++) {
                word |= read(effect, start + i) << (8 * i);
            }
            hash = Shaders.mix(hash, word);
        }
        return hash;
    }

    private Extent between(long start, long end) {
        long first = start / Layouts.unitBytes(swap) * Layouts.unitBytes(swap);
        return new Extent(address + first, Layouts.wholeUnits((int) (end - first), swap));
    }

    @Override
    public String toString() {
        if (inline != null) {
            return "inline " + inline;
        }
        return "0x%x".formatted(address)
                + (sizeBytes == UNBOUNDED ? "" : "+" + sizeBytes)
                + (swap == ByteSwap.NONE ? "" : " " + swap);
    }
}
