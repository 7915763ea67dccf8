package dev.drawbridge.oracle;

import dev.drawbridge.Primitive;
import dev.drawbridge.oracle.Draw.Promise;
import dev.drawbridge.oracle.DrawStyle.Attribute;
import dev.drawbridge.oracle.DrawStyle.Feature;
import dev.drawbridge.oracle.DrawStyle.VertexStream;
import dev.drawbridge.oracle.Rasterizer.Vertex;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Index and attribute fetch, and {@link Shaders#vertex} in Java. */
final class VertexStage {
    /** Vulkan guarantees no larger index. */
    private static final long MAX_VERTEX = (1 << 24) - 1;

    private static final long MAX_PICKED_BYTES = 1 << 26;

    private final Draw draw;
    private final Effect effect;
    private final Box area;
    private final Box spread;
    private final @Nullable BoundTexture texture;

    VertexStage(Draw draw, Effect effect) {
        this.draw = draw;
        this.effect = effect;
        area = draw.outputs().area();
        spread = draw.spread();
        texture = draw.inputs().vertexTexture() == null
                ? null
                : new BoundTexture(
                        effect,
                        draw.inputs().vertexTexture(),
                        draw.style().has(Feature.ALL_LEVELS),
                        draw.promises().contains(Draw.Promise.READS_WITHIN));
        if (draw.inputs().vertexUniforms() != null) {
            draw.inputs().vertexUniforms().requireAsUniforms(effect, Shaders.uniformBlockBytes(draw.style()));
        }
    }

    /** Returns the draw's vertex numbers, or null if its indices cannot be read. */
    long @Nullable [] vertexNumbers() {
        Draw.Indices indices = draw.geometry().indices();
        // Without restarts, what completes no primitive is known beforehand, and is neither read nor required.
        int count = indices != null && indices.restart()
                ? draw.call().count()
                : Rasterizer.usedVertices(draw.style().primitive(), draw.call().count());
        return vertexNumbers(count);
    }

    long @Nullable [] vertexNumbers(int count) {
        Draw.Indices indices = draw.geometry().indices();
        long first = draw.call().first();
        LongStream positions = LongStream.range(first, first + count);
        if (indices == null) {
            return positions.toArray();
        }
        int size = indices.type().sizeBytes();
        long end = (first + count) * size;
        indices.source().prefer(effect, first * size, end);
        if (!indices.source().holds(effect, first * size, end)) {
            return null;
        }
        Channels.Field field = new Channels.Field(0, 8 * size);
        return positions
                .map(position -> {
                    int index = field.read(offset -> indices.source().read(effect, position * size + offset));
                    return indices.restart() && index == field.max()
                            ? Rasterizer.RESTART
                            : Integer.toUnsignedLong(index) + indices.baseVertex();
                })
                .toArray();
    }

    /** Attributes of whole primitives must be there. With restarts the library may ask for those of unfinished ones too. */
    void requireStreams(long[] numbers, List<long[]> primitives) {
        LongSummaryStatistics named = Arrays.stream(numbers)
                .filter(number -> number != Rasterizer.RESTART)
                .summaryStatistics();
        effect.undefinedIf(named.getMin() < 0 || named.getMax() > MAX_VERTEX);
        if (named.getCount() == 0 || named.getMin() < 0 || named.getMax() > MAX_VERTEX) {
            return;
        }
        boolean promised = draw.geometry().indices() != null && draw.promises().contains(Promise.VERTEX_RANGE);
        int slack = promised && draw.promises().contains(Promise.SLACK) ? 3 : 0;
        int lowest = (int) Math.max(0, named.getMin() - slack);
        int highest = (int) named.getMax() + slack;
        if (promised) {
            effect.promises.add(to -> to.vertexRange(lowest, highest - lowest + 1));
        }
        long firstInstance = draw.call().firstInstance();
        long lastInstance = firstInstance + Math.max(1, draw.call().instances()) - 1;
        for (int i = 0; i < draw.style().streams().size(); i++) {
            if (draw.style().streams().get(i).perInstance()) {
                requireStream(i, LongStream.rangeClosed(firstInstance, lastInstance), firstInstance, lastInstance);
            } else {
                requireStream(i, primitives.stream().flatMapToLong(Arrays::stream), lowest, highest);
            }
        }
    }

    private void requireStream(int index, LongStream needed, long lowest, long highest) {
        VertexStream stream = draw.style().streams().get(index);
        Source source = draw.geometry().streams().get(index);
        int stride = stream.strideBytes();
        long start = lowest * stride + stream.startBytes();
        long end = highest * stride + stream.endBytes();
        Draw.Indices indices = draw.geometry().indices();
        if (end > MAX_PICKED_BYTES || (indices != null && indices.restart())) {
            source.prefer(effect, start, end);
        } else {
            source.mayUse(effect, start, end);
        }
        long[] elements = needed.toArray();
        for (int at = 0; at < elements.length; at++) {
            long element = elements[at];
            // Of its first vertex, a rectangle that the shader forms has only the corner.
            boolean cornerOnly = draw.style().formsRectangles() && at % 2 == 0;
            int fetched = !cornerOnly ? stream.attributes().size() : index == 0 ? 1 : 0;
            for (Attribute attribute : stream.attributes().subList(0, fetched)) {
                effect.rejectUnless(source.holds(
                        effect, element * stride + attribute.offsetBytes(), element * stride + attribute.endBytes()));
            }
        }
    }

    Vertex shade(long number, int instance) {
        DrawStyle style = draw.style();
        int hash = draw.call().salt();
        if (style.has(Feature.VERTEX_AND_INSTANCE_INDEX) && !style.formsRectangles()) {
            hash = Shaders.mix(hash, instance);
            hash = style.hashesVertexIndex() ? Shaders.mix(hash, (int) number) : hash;
        }
        for (int i = 0; i < style.streams().size(); i++) {
            VertexStream stream = style.streams().get(i);
            Source source = draw.geometry().streams().get(i);
            for (Attribute attribute : stream.attributes()) {
                long start =
                        (stream.perInstance() ? instance : number) * stream.strideBytes() + attribute.offsetBytes();
                long end = start + attribute.endBytes() - attribute.offsetBytes();
                if (style.formsRectangles() && !source.holds(effect, start, end)) {
                    continue; // Of a rectangle's first vertex, only the corner need be there.
                }
                hash = Channels.ATTRIBUTES
                        .get(attribute.format())
                        .mix(hash, offset -> source.read(effect, start + Layouts.swapped(offset, attribute.swap())));
            }
        }
        Source uniforms = draw.inputs().vertexUniforms();
        hash = uniforms == null ? hash : uniforms.mixAsUniforms(effect, Shaders.uniformBlockBytes(style), hash);
        hash = texture == null ? hash : texture.mixSomeTexel(hash);
        return throughViewport(style.drawsRectangles() ? corner(hash, number) : position(hash, (int) number & 3));
    }

    /** A column comes from the first attribute's first component alone, and a row from its second. */
    private Vertex corner(int hash, long number) {
        VertexStream stream = draw.style().streams().get(0);
        Attribute attribute = stream.attributes().get(0);
        long start = number * stream.strideBytes() + attribute.offsetBytes();
        List<Channels.Field> fields =
                Channels.ATTRIBUTES.get(attribute.format()).fields();
        Channels.ByteSource bytes = offset ->
                draw.geometry().streams().get(0).read(effect, start + Layouts.swapped(offset, attribute.swap()));
        int salt = draw.call().salt();
        return new Vertex(
                edge(Shaders.mix(salt, fields.get(0).read(bytes)), spread.width()),
                edge(Shaders.mix(salt, fields.get(1).read(bytes)), spread.height()),
                hash);
    }

    private Vertex position(int hash, int corner) {
        int width = spread.width();
        int height = spread.height();
        if (draw.style().primitive() == Primitive.POINTS) {
            return new Vertex((hash & 255) % width, (hash >>> 8 & 255) % height, hash);
        }
        if (draw.style().drawsLines()) {
            return new Vertex((hash & 256) == 0 ? -2 : 14, (draw.call().salt() & 255) % height, hash);
        }
        if (!draw.style().has(Feature.BOXES)) {
            return new Vertex(edge(hash, width), edge(hash >>> 8, height), hash);
        }
        return new Vertex(
                corner == 1 || corner == 2 ? width - edge(hash >>> 16, width) / 2 : edge(hash, width) / 2,
                corner >= 2 ? height - edge(hash >>> 24, height) / 2 : edge(hash >>> 8, height) / 2,
                hash);
    }

    private static int edge(int bits, int size) {
        return Math.max(0, Math.min((bits & 255) % (size + 5) - 2, size));
    }

    private Vertex throughViewport(Vertex vertex) {
        Draw.Viewport viewport = draw.outputs().viewport();
        boolean namesPixel =
                draw.style().primitive() == Primitive.POINTS || draw.style().drawsLines();
        int y = viewport.flipped() ? area.height() - vertex.y() - (namesPixel ? 1 : 0) : vertex.y();
        return new Vertex(vertex.x() + viewport.shiftX(), y + viewport.shiftY(), vertex.hash());
    }

    void promiseReads() {
        if (texture != null) {
            texture.promiseReads(1);
        }
    }
}
