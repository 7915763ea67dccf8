package dev.drawbridge.plan;

import dev.drawbridge.Counter;
import dev.drawbridge.format.Limits;
import dev.drawbridge.spi.Pairs;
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

    DrawWriter(OpStream stream, boolean merges, Tally tally) {
        this.stream = stream;
        this.merges = merges;
        this.tally = tally;
    }

    void forget() {
        lastEnd = NONE;
    }

    void write(DrawCall call, int first, int baseVertex) {
        boolean indexed = call.indexBytes != 0;
        if (call.argumentCount != 0) {
            stream.op(Op.DRAW_INDIRECT, indexed ? 1 : 0, call.argumentCount)
                    .resource(call.arguments.buffer())
                    .number(call.arguments.offset);
            return;
        }
        int count = call.count;
        int firstInstance = call.firstInstance;
        boolean mergeable = merges && call.isList && call.instanceCount == 1;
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
        stream.op(
                indexed ? Op.DRAW_INDEXED : Op.DRAW,
                baseVertex,
                Pairs.of(first, count),
                Pairs.of(firstInstance, call.instanceCount));
        if (!mergeable) {
            return;
        }
        lastEnd = stream.length();
        lastIndexed = indexed;
        lastBaseVertex = baseVertex;
        lastInstance = firstInstance;
        lastFirst = first;
        lastCount = count;
    }
}
