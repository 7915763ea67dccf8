package dev.drawbridge.record;

import dev.drawbridge.Promises;
import dev.drawbridge.Sampler;
import dev.drawbridge.Texture;
import dev.drawbridge.format.Limits;
import dev.drawbridge.spi.Dirty;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.SurfaceBinding;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/** The promises made about the next draw. */
final class DrawPromises implements Promises {
    /** For dispatches; never changed. */
    static final DrawPromises NONE = new DrawPromises();

    private static final int EDGES = 4;

    long bounds = Rects.ALL;
    final LongArrayList primitiveBounds = new LongArrayList();
    boolean hasPrimitiveBounds;
    boolean noOverlap;
    int firstVertex;

    /** 0 where no vertex range is promised. */
    int vertexCount;

    // For indirect draws. A count is 0 where nothing is promised.
    int firstIndex;
    int indexCount;
    int firstInstance;
    int instanceCount;

    private int texturesWithRects;

    /** Slot, x, y, width and height of each promised read. */
    private final IntArrayList reads = new IntArrayList();

    /** Whether anything but a range is promised. */
    private boolean aboutPixels;

    void clear() {
        vertexCount = 0;
        indexCount = 0;
        instanceCount = 0;
        if (aboutPixels) {
            aboutPixels = false;
            bounds = Rects.ALL;
            primitiveBounds.clear();
            hasPrimitiveBounds = false;
            noOverlap = false;
            texturesWithRects = 0;
            reads.clear();
        }
    }

    private Promises made() {
        aboutPixels = true;
        return this;
    }

    @Override
    public Promises bounds(int x, int y, int width, int height) {
        bounds = Rects.ofSize(x, y, width, height);
        return made();
    }

    @Override
    public Promises primitiveBounds(int[] rectangles, int primitiveCount) {
        Limits.check("the number of primitive bounds", primitiveCount, 0, rectangles.length / EDGES);
        primitiveBounds.clear();
        for (int at = 0; at < primitiveCount * EDGES; at += EDGES) {
            primitiveBounds.add(
                    Rects.ofSize(rectangles[at], rectangles[at + 1], rectangles[at + 2], rectangles[at + 3]));
        }
        hasPrimitiveBounds = true;
        return made();
    }

    @Override
    public Promises noOverlap() {
        noOverlap = true;
        return made();
    }

    @Override
    public Promises readsWithin(int textureSlot, int x, int y, int width, int height) {
        Limits.checkSlot("texture slot", textureSlot, Limits.TEXTURE_SLOTS);
        texturesWithRects |= 1 << textureSlot;
        reads.add(textureSlot);
        reads.add(x);
        reads.add(y);
        // A bound texture always counts as read somewhere, which keeps it among the draw's hazards.
        reads.add(Math.max(1, width));
        reads.add(Math.max(1, height));
        return made();
    }

    @Override
    public Promises vertexRange(int first, int count) {
        vertexCount = checkRange("first promised vertex", first, "promised vertex count", count);
        firstVertex = first;
        return this;
    }

    @Override
    public Promises indexRange(int first, int count) {
        indexCount = checkRange("first promised index", first, "promised index count", count);
        firstIndex = first;
        return this;
    }

    @Override
    public Promises instanceRange(int first, int count) {
        instanceCount = checkRange("first promised instance", first, "promised instance count", count);
        firstInstance = first;
        return this;
    }

    private static int checkRange(String firstName, int first, String countName, int count) {
        Limits.check(firstName, first, 0, Integer.MAX_VALUE);
        return Limits.check(countName, count, 1, Integer.MAX_VALUE - first);
    }

    boolean areMade() {
        return aboutPixels || (vertexCount | indexCount | instanceCount) != 0;
    }

    /** Returns the {@link Dirty} bits of what these promises change. */
    long affected() {
        return aboutPixels ? Dirty.AREA | Dirty.of(Dirty.TEXTURES, texturesWithRects) : 0;
    }

    /** Lists the rectangles that are promised of a flat texture or a surface. An anisotropic filter has no known footprint. */
    void listReads(int slot, SurfaceBinding texture) {
        if (Slots.has(texturesWithRects, slot)
                && texture.source().kind == Texture.Kind.FLAT
                && texture.sampler.anisotropy() == 1) {
            listPromisedReads(slot, texture);
        } else {
            texture.readsAll = true;
        }
    }

    private void listPromisedReads(int slot, SurfaceBinding texture) {
        texture.beginPromises();
        for (int at = 0; at < reads.size(); at += 1 + EDGES) {
            if (reads.getInt(at) == slot) {
                long rect = reach(
                        texture,
                        reads.getInt(at + 1),
                        reads.getInt(at + 2),
                        reads.getInt(at + 3),
                        reads.getInt(at + 4),
                        0);
                texture.promise(
                        rect,
                        texture.filters()
                                ? reach(
                                        texture,
                                        Rects.left(rect),
                                        Rects.top(rect),
                                        Rects.width(rect),
                                        Rects.height(rect),
                                        1)
                                : rect);
            }
        }
    }

    private static long reach(SurfaceBinding texture, int x, int y, int width, int height, int margin) {
        long size = texture.source().size();
        long columns = reach(x, width, margin, Rects.width(size), texture.sampler.wrapU());
        long rows = reach(y, height, margin, Rects.height(size), texture.sampler.wrapV());
        return Rects.ofEdges(Rects.left(columns), Rects.left(rows), Rects.right(columns), Rects.right(rows));
    }

    /** Returns the texels that reads along one axis reach, as the left and right of a rectangle. */
    private static long reach(long first, int count, int margin, int size, Sampler.Wrap wrap) {
        long start = first - margin;
        long end = first + count + margin;
        if ((wrap == Sampler.Wrap.REPEAT || wrap == Sampler.Wrap.MIRROR) && (start < 0 || end > size)) {
            return Rects.ofSize(0, 0, size, 1);
        }
        if (wrap == Sampler.Wrap.MIRROR_ONCE && start < 0) {
            return Rects.ofEdges(0, 0, Math.min(Math.max(end, -start), size), 1);
        }
        return Rects.ofEdges(Math.min(start, size - 1), 0, Math.max(1, Math.min(end, size)), 1);
    }
}
