package dev.drawbridge.plan;

import dev.drawbridge.Counter;
import dev.drawbridge.spi.Limits;
import dev.drawbridge.spi.Tally;

/** Writes draws to a stream. One that goes on where the last ended, with nothing written between, only lengthens that. */
final class DrawWriter {
    private static final int NONE = -1;

    private final OpStream stream;
    private final boolean merges;
    private final Tally tally;

    /** The stream's length after the last draw, if that can be lengthened. */
    private int lastEnd = NONE;

    private boolean lastIndexed;
    private int lastBaseVertex;
    private int lastInstance;
    private int lastFirst;
    private int lastCount;
    private int givenFirst;

    DrawWriter(OpStream stream, boolean merges, Tally tally) {
        this.stream = stream;
        this.merges = merges;
        this.tally = tally;
    }

    void forget() {
        lastEnd = NONE;
    }

    /** Returns the first vertex or index that the last draw was written with. */
    int firstOfLast() {
        return givenFirst;
    }

    void write(DrawCall call, int first, int baseVertex) {
        givenFirst = first;
        write(
                call.indexType != null,
                call.isList,
                first,
                call.count,
                baseVertex,
                call.firstInstance,
                call.instanceCount);
    }

    /** Writes one instance with no indices. */
    void write(boolean isList, int first, int count) {
        write(false, isList, first, count, 0, 0, 1);
    }

    private void write(
            boolean indexed,
            boolean isList,
            int first,
            int count,
            int baseVertex,
            int firstInstance,
            int instanceCount) {
        boolean mergeable = merges && isList && instanceCount == 1;
        if (mergeable
                && lastEnd == stream.length()
                && first == lastFirst + lastCount
                && indexed == lastIndexed
                && baseVertex == lastBaseVertex
                && firstInstance == lastInstance
                && lastCount <= Limits.DRAW_VERTICES - count) {
            lastCount += count;
            stream.replacePair(lastEnd - 2, lastFirst, lastCount);
            tally.count(Counter.MERGED_DRAWS);
            return;
        }
        stream.op(indexed ? Op.DRAW_INDEXED : Op.DRAW, baseVertex)
                .pair(first, count)
                .pair(firstInstance, instanceCount);
        lastEnd = mergeable ? stream.length() : NONE;
        lastIndexed = indexed;
        lastBaseVertex = baseVertex;
        lastInstance = firstInstance;
        lastFirst = first;
        lastCount = count;
    }
}
