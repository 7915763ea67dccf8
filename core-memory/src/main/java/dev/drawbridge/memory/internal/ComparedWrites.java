package dev.drawbridge.memory.internal;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the unreported writes to one backing by comparing with a {@link Shadow}, and spares the comparisons that can find
 * none. For the client, under its lock, after it has collected the reports. Runs lie inside the span asked for.
 */
public final class ComparedWrites {
    private final Shadow shadow;
    private final Ownership owned;
    private final @Nullable PageScanner scanner;

    /** Those of the address space that last mapped the backing. */
    private volatile Comparisons comparisons = new Comparisons(new ReportEpoch());

    /** The bytes that have been collected in one pause of the CPU. */
    private final ByteSet collectedInPause = new ByteSet();

    private long pause = Comparisons.RUNNING;

    /** The bytes that equal their shadow unless the scanner finds their page written. */
    private final ByteSet scanned = new ByteSet();

    private final SpanSink pagesWritten = scanned::remove;

    ComparedWrites(Storage storage, Ownership owned, @Nullable PageScanner scanner) {
        this.shadow = new Shadow(storage);
        this.owned = owned;
        this.scanner = scanner;
    }

    /**
     * Hands over the writes to a span that a command uses. A run may take in unwritten bytes, but none that the GPU owns.
     * The first collect of a byte only starts to track it, so collect before copying bytes out.
     */
    public void collect(long start, long end, WriteSink sink) {
        Comparisons rules = comparisons;
        if (rules.pause == Comparisons.RUNNING) {
            collectNow(start, end, sink, rules);
            return;
        }
        if (pause != rules.pause) {
            pause = rules.pause;
            collectedInPause.clear();
        }
        rules.noteCompared();
        if (collectedInPause.covers(start, end)) {
            rules.pausedSkips++;
            return;
        }
        for (long at = collectedInPause.nextClear(start, end); at < end; ) {
            long runEnd = collectedInPause.nextSet(at, end);
            collectNow(at, runEnd, sink, rules);
            at = collectedInPause.nextClear(runEnd, end);
        }
        collectedInPause.add(start, end);
    }

    private void collectNow(long start, long end, WriteSink sink, Comparisons rules) {
        for (long at = start; at < end; ) {
            long runEnd = owned.nextSet(at, end);
            if (at < runEnd) {
                collectUnowned(at, runEnd, sink, rules);
            } else {
                runEnd = owned.nextClear(at, end);
                if (!skipsOwned()) {
                    compareExactly(at, runEnd, sink);
                }
            }
            at = runEnd;
        }
    }

    private void collectUnowned(long start, long end, WriteSink sink, Comparisons rules) {
        if (scanner == null || end - start < rules.minScanBytes || !scanner.scan(start, end, pagesWritten)) {
            compare(start, end, false, sink);
            return;
        }
        rules.pageScans++;
        rules.noteCompared();
        for (long at = scanned.nextClear(start, end); at < end; ) {
            long runEnd = scanned.nextSet(at, end);
            compare(at, runEnd, false, sink);
            scanned.add(at, runEnd);
            at = scanned.nextClear(runEnd, end);
        }
    }

    /** Says whether a command's use of bytes that the GPU owns needs no collect, and counts it if so. */
    public boolean skipsOwned() {
        Comparisons rules = comparisons;
        if (rules.skipsOwned) {
            rules.ownedSkips++;
        }
        return rules.skipsOwned;
    }

    /** Hands over exactly the bytes of a span that have changed, whoever owns them and whatever was said of the CPU. */
    public void compareExactly(long start, long end, WriteSink sink) {
        compare(start, end, true, sink);
    }

    private void compare(long start, long end, boolean exact, WriteSink sink) {
        Comparisons rules = comparisons;
        rules.noteCompared();
        rules.comparedBytes += end - start;
        shadow.compare(start, end, exact, sink);
    }

    /** Has bytes compared at their next collect: they may have changed in a pause, or behind the kernel's back. */
    public void doubt(long start, long end) {
        collectedInPause.remove(start, end);
        scanned.remove(start, end);
    }

    void countIn(Comparisons shared) {
        comparisons = shared;
    }

    void copyOut(long offset, ByteBuffer dst, int dstIndex, int bytes) {
        shadow.copyOut(offset, dst, dstIndex, bytes);
    }

    void wroteBack(long offset, ByteBuffer src, int srcIndex, int bytes) {
        shadow.wroteBack(offset, src, srcIndex, bytes);
    }

    void reset() {
        shadow.clear();
        collectedInPause.clear();
        scanned.clear();
        if (scanner != null) {
            scanner.stop();
        }
    }
}
