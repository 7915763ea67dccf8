package dev.drawbridge.oracle;

import dev.drawbridge.Promises;
import dev.drawbridge.oracle.Draw.Promise;
import dev.drawbridge.oracle.Rasterizer.Vertex;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Runs one draw, instance by instance, primitive by primitive and pixel by pixel, and finds what is true of it. */
final class DrawInterpreter {
    private final Draw draw;
    private final Effect effect;
    private final VertexStage vertices;
    private final FragmentStage fragments;
    private final Box drawable;
    private final List<Box> primitiveBounds = new ArrayList<>();

    /** For each covered pixel, the last primitive that covered it. */
    private final Int2IntMap coveredBy = new Int2IntOpenHashMap();

    private boolean overlaps;

    DrawInterpreter(Draw draw, Effect effect) {
        this.draw = draw;
        this.effect = effect;
        vertices = new VertexStage(draw, effect);
        fragments = new FragmentStage(draw, effect);
        drawable = draw.outputs().area().intersect(draw.outputs().scissor());
    }

    void run() {
        long[] numbers = vertices.vertexNumbers();
        List<long[]> primitives = numbers == null
                ? List.of()
                : Rasterizer.assemble(
                        draw.style().primitive(), draw.style().has(DrawStyle.Feature.LAST_PROVOKES), numbers);
        if (numbers == null) {
            effect.rejectUnless(false);
        } else {
            vertices.requireStreams(numbers, primitives);
        }
        effect.rejectUnless(!draw.style().formsRectangles() || draw.call().instances() <= 1);
        if (!effect.canRun()) {
            // A draw that could draw nothing anyway need not be checked.
            boolean noPrimitives = numbers == null ? draw.call().count() < 4 : primitives.isEmpty();
            effect.undefinedIf(noPrimitives || draw.call().instances() == 0 || drawable.isEmpty());
            effect.promises.clear();
            return;
        }
        draw.outputs().attachments().forEach(effect::attach);
        for (int i = 0; i < draw.call().instances(); i++) {
            int instance = draw.call().firstInstance() + i;
            for (long[] primitive : primitives) {
                List<Vertex> corners = Arrays.stream(primitive)
                        .mapToObj(number -> vertices.shade(number, instance))
                        .toList();
                drawPrimitive(draw.style().drawsRectangles() ? Rasterizer.rectangle(corners) : corners);
            }
        }
        makePromises();
    }

    private void drawPrimitive(List<Vertex> corners) {
        primitiveBounds.add(Rasterizer.bounds(corners));
        int primitive = primitiveBounds.size();
        Rasterizer.cover(corners, draw.style().has(DrawStyle.Feature.CULLS_BACK), (x, y) -> {
            int earlier = coveredBy.put(x + 64 * y, primitive);
            overlaps |= earlier != 0;
            if (drawable.contains(x, y)) {
                // A quad is one primitive, so its halves are not ordered where it is folded over itself.
                effect.undefinedIf(earlier == primitive && draw.style().mayReadOwnPixel());
                fragments.shade(x, y, corners.get(0).hash());
            }
        });
    }

    private void makePromises() {
        Set<Promise> wanted = draw.promises();
        if (wanted.contains(Promise.BOUNDS)) {
            Box all = primitiveBounds.stream().reduce(Box.NOTHING, Box::union);
            effect.promises.add(to -> to.bounds(all.left(), all.top(), all.width(), all.height()));
        }
        if (wanted.contains(Promise.PRIMITIVE_BOUNDS) && draw.call().instances() == 1) {
            int[] rectangles = primitiveBounds.stream()
                    .flatMapToInt(box -> IntStream.of(box.left(), box.top(), box.width(), box.height()))
                    .toArray();
            effect.promises.add(to -> to.primitiveBounds(rectangles, primitiveBounds.size()));
        }
        if (wanted.contains(Promise.NO_OVERLAP) && !overlaps) {
            effect.promises.add(Promises::noOverlap);
        }
        if (wanted.contains(Promise.READS_WITHIN)) {
            vertices.promiseReads();
            fragments.promiseReads();
        }
    }
}
