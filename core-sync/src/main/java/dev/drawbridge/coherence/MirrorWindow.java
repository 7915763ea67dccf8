package dev.drawbridge.coherence;

import dev.drawbridge.memory.internal.ByteSet;
import dev.drawbridge.memory.internal.Range;
import dev.drawbridge.plan.Slice;
import dev.drawbridge.spi.Span;

/** The guest addresses that one mapping puts in one collected mirror. It serves for as long as a {@link QuietSpell} lasts. */
public final class MirrorWindow {
    /** Bounds the cost of finding where clean bytes end. */
    private static final long MAX_LOOK_AHEAD_BYTES = 4 << 20;

    private ByteSet mirrored = new ByteSet();
    private long spellNumber;
    private long address;
    private long bytes;
    private long backingStart;
    private long bufferStart;
    /** A part that is known to be clean, counted from the window's start. */
    private long cleanStart;

    private long cleanEnd;

    /** Opens the window round a watched span that has just been placed, and says whether it could: only in a mirror with nothing to collect. */
    public boolean openAround(Span span, Slice placed, QuietSpell spell) {
        Range range = span.soleRange();
        BackingState backing = BackingState.of(span.backing(0));
        Mirror mirror = backing.quietMirror;
        if (range == null
                || mirror == null
                || mirror.buffer != placed.buffer()
                || mirror.collectedEpoch != backing.epoch()) {
            return false;
        }
        long start = Math.max(mirror.start, range.backingOffset());
        if (spellNumber != spell.number() || mirrored != backing.mirrored || backingStart != start) {
            spellNumber = spell.number();
            mirrored = backing.mirrored;
            backingStart = start;
            cleanStart = 0;
            cleanEnd = 0;
        }
        bufferStart = start - mirror.start;
        address = range.address() + start - range.backingOffset();
        bytes = Math.min(mirror.end, range.backingOffset() + range.bytes()) - start;
        cleanEnd = Math.min(cleanEnd, bytes);
        return true;
    }

    /** Says whether the mirror holds the newest bytes of a non-empty guest range. */
    public boolean isClean(long guestAddress, long sizeBytes) {
        long start = guestAddress - address;
        return (start >= cleanStart && start <= cleanEnd - sizeBytes) || findClean(start, sizeBytes);
    }

    private boolean findClean(long start, long sizeBytes) {
        if (start < 0 || start > bytes - sizeBytes) {
            return false;
        }
        long limit = Math.min(bytes, start + sizeBytes + MAX_LOOK_AHEAD_BYTES);
        long end = mirrored.nextClear(backingStart + start, backingStart + limit) - backingStart;
        boolean joins = start <= cleanEnd && cleanStart <= end;
        cleanStart = joins ? Math.min(start, cleanStart) : start;
        cleanEnd = joins ? Math.max(end, cleanEnd) : end;
        return end >= start + sizeBytes;
    }

    public long bufferOffset(long guestAddress) {
        return guestAddress - address + bufferStart;
    }
}
