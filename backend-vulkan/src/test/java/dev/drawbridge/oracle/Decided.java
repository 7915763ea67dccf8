package dev.drawbridge.oracle;

import dev.drawbridge.IndexType;
import dev.drawbridge.Primitive;
import dev.drawbridge.Recorder;
import dev.drawbridge.oracle.Draw.Promise;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LongSummaryStatistics;
import java.util.Set;
import java.util.stream.IntStream;

/** Commands of which the GPU decides how much runs. Each wraps the most that it may do. */
interface Decided extends Step.Command {
    Step.Command most();

    private static long[] words(Effect effect, long address, int count) {
        return IntStream.range(0, count)
                .mapToLong(word -> Integer.toUnsignedLong(effect.readWord(address + 4L * word, Effect.EVERYONE)))
                .toArray();
    }

    /** Says whether the most is valid, and notes what it uses. */
    private static boolean allows(Effect effect, Step.Command most) {
        Effect trial = effect.another();
        most.interpret(trial);
        effect.used.addAll(trial.used);
        effect.undefinedIf(trial.verdict() != Effect.Verdict.ACCEPTED);
        return effect.canRun();
    }

    /** A draw on a query that is zero. */
    record Conditional(Draw most, boolean runs) implements Decided {
        @Override
        public void interpret(Effect effect) {
            if (runs) {
                most.interpret(effect);
            } else if (allows(effect, most)) {
                effect.claimAsFor(most);
            }
        }

        @Override
        public void record(Guest guest, Effect effect) {
            guest.recorder.drawOnlyIf(0, !runs);
            try {
                most.record(guest, effect);
            } finally {
                guest.recorder.drawOnlyIf(Recorder.NO_QUERY, true);
            }
        }
    }

    record IndirectDispatch(Dispatch most, long address) implements Decided {
        @Override
        public void interpret(Effect effect) {
            effect.require(new Extent(address, 12), false);
            if (!effect.canRun() || !allows(effect, most)) {
                return;
            }
            long[] groups = words(effect, address, 3);
            boolean runs = groups[0] <= most.call().groupsX()
                    && groups[1] <= most.call().groupsY()
                    && groups[2] == 1;
            most.withGroups(runs ? (int) groups[0] : 0, runs ? (int) groups[1] : 0)
                    .interpret(effect);
        }

        @Override
        public void record(Guest guest, Effect effect) {
            most.record(
                    guest,
                    () -> guest.recorder.dispatchIndirect(
                            address, most.call().groupsX(), most.call().groupsY(), 1));
        }
    }

    /** It promises the ranges that the most has in the memory of the moment. */
    record IndirectDraw(Draw most, long address) implements Decided {
        private static final Set<Primitive> LISTS = EnumSet.of(Primitive.POINTS, Primitive.LINES, Primitive.TRIANGLES);

        /** Says whether every backend takes it as it is. */
        static boolean canStandFor(Draw draw) {
            Draw.Indices indices = draw.geometry().indices();
            Primitive primitive = draw.style().primitive();
            boolean strip = primitive == Primitive.LINE_STRIP || primitive == Primitive.TRIANGLE_STRIP;
            return (strip || LISTS.contains(primitive))
                    && (indices == null || (indices.type() != IndexType.UINT8 && indices.restart() == strip))
                    && draw.call().instances() > 0
                    && Rasterizer.usedVertices(primitive, draw.call().count())
                            == draw.call().count()
                    && !draw.style().has(DrawStyle.Feature.LAST_PROVOKES)
                    && !draw.style().mayReadOwnPixel();
        }

        @Override
        public void interpret(Effect effect) {
            Draw.Indices indices = most.geometry().indices();
            effect.require(new Extent(address, indices == null ? 16 : 20), false);
            if (!effect.canRun() || !allows(effect, most)) {
                return;
            }
            LongSummaryStatistics vertices = verticesOf(most, effect);
            effect.undefinedIf(vertices.getCount() == 0 || !holdsStreams(vertices, effect));
            if (!effect.canRun()) {
                return;
            }
            Draw named = named(words(effect, address, indices == null ? 4 : 5));
            LongSummaryStatistics used = named == null ? null : verticesOf(named, effect);
            if (used != null && used.getMin() >= vertices.getMin() && used.getMax() <= vertices.getMax()) {
                named.interpret(effect);
            }
            effect.claimAsFor(most);
            Draw.Call call = most.call();
            effect.promises.add(
                    to -> to.vertexRange((int) vertices.getMin(), (int) (vertices.getMax() - vertices.getMin() + 1))
                            .indexRange(call.first(), call.count())
                            .instanceRange(call.firstInstance(), call.instances()));
        }

        /** Returns the draw that arguments name, or null if they leave the ranges of the most. */
        private Draw named(long[] words) {
            Draw.Call call = most.call();
            long firstInstance = words[words.length - 1];
            if (words[2] < call.first()
                    || words[2] + words[0] > call.first() + call.count()
                    || firstInstance < call.firstInstance()
                    || firstInstance + words[1] > call.firstInstance() + call.instances()) {
                return null;
            }
            Draw.Indices indices = most.geometry().indices();
            return new Draw(
                    most.style(),
                    new Draw.Call(
                            (int) words[2],
                            (int) words[0],
                            (int) firstInstance,
                            (int) words[1],
                            call.salt(),
                            call.outputMask()),
                    new Draw.Geometry(
                            most.geometry().streams(),
                            indices == null
                                    ? null
                                    : new Draw.Indices(
                                            indices.type(), indices.source(), (int) words[3], indices.restart())),
                    most.inputs(),
                    most.outputs(),
                    EnumSet.of(Promise.BOUNDS));
        }

        /** Those of unfinished primitives count too. */
        private static LongSummaryStatistics verticesOf(Draw draw, Effect effect) {
            long[] numbers = new VertexStage(draw, effect.another())
                    .vertexNumbers(draw.call().count());
            return Arrays.stream(numbers)
                    .filter(number -> number != Rasterizer.RESTART)
                    .summaryStatistics();
        }

        private boolean holdsStreams(LongSummaryStatistics vertices, Effect effect) {
            return IntStream.range(0, most.style().streams().size()).allMatch(at -> {
                DrawStyle.VertexStream stream = most.style().streams().get(at);
                long lowest = stream.perInstance() ? most.call().firstInstance() : vertices.getMin();
                long highest = stream.perInstance() ? lowest + most.call().instances() - 1 : vertices.getMax();
                return most.geometry()
                        .streams()
                        .get(at)
                        .holds(
                                effect,
                                lowest * stream.strideBytes() + stream.startBytes(),
                                highest * stream.strideBytes() + stream.endBytes());
            });
        }

        @Override
        public void record(Guest guest, Effect effect) {
            most.bind(guest, effect);
            if (most.geometry().indices() == null) {
                guest.recorder.drawIndirect(most.style().primitive(), address, 1, 0);
            } else {
                guest.recorder.drawIndexedIndirect(most.style().primitive(), address, 1, 0);
            }
        }
    }
}
