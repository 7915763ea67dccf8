package dev.drawbridge.coherence;

import dev.drawbridge.Texture;
import dev.drawbridge.plan.Image;
import dev.drawbridge.spi.Resolved;
import dev.drawbridge.spi.ResolvedTexture;
import dev.drawbridge.spi.Span;
import dev.drawbridge.spi.device.ImageShape;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.ArrayDeque;
import java.util.BitSet;

/** The decoded image of a {@link Texture}. The GPU never writes it otherwise, so it can be dropped at any time. */
public final class CachedTexture implements Resident, Resolved.Copy {
    /** One extent of one of the {@linkplain ResolvedTexture texture's parts}. */
    final class Part extends Piece {
        private final int index;

        private Part(int index, Span span, int extent) {
            super(BackingState.of(span.backing(extent)), span.start(extent), span.end(extent));
            this.index = index;
        }

        CachedTexture texture() {
            return CachedTexture.this;
        }

        @Override
        void invalidate(long from, long to) {
            if (index == images) {
                staleEverywhere();
            } else {
                stale.set(index);
            }
        }
    }

    final Texture texture;
    final ImageShape shape;
    final ObjectArrayList<Part> parts = new ObjectArrayList<>(1);

    /** The levels of each layer, numbered as parts, that the current image does not hold in their newest form. */
    final BitSet stale = new BitSet();

    /** The current image is last. Those before it serve draws of the open pass that saw older bytes, or are spare. */
    final ArrayDeque<Image> versions = new ArrayDeque<>(1);

    long lastUse;

    private final int images;
    private final boolean inOneBacking;
    private long collectedEpoch = -1;

    CachedTexture(ResolvedTexture source, ImageShape shape, Image image) {
        this.texture = source.texture;
        this.shape = shape;
        images = source.images();
        versions.add(image);
        for (int index = 0; index < source.parts.length; index++) {
            for (int extent = 0; extent < source.parts[index].extents(); extent++) {
                parts.add(new Part(index, source.parts[index], extent));
            }
        }
        inOneBacking = parts.stream().allMatch(part -> part.backing == parts.get(0).backing);
        staleEverywhere();
    }

    public Image image() {
        return versions.getLast();
    }

    @Override
    public boolean isDestroyed() {
        return parts.isEmpty();
    }

    boolean isOver(ResolvedTexture source) {
        int next = 0;
        for (Span span : source.parts) {
            for (int extent = 0; extent < span.extents(); extent++, next++) {
                Part part = next < parts.size() ? parts.get(next) : null;
                if (part == null
                        || part.start != span.start(extent)
                        || part.end != span.end(extent)
                        || part.backing.memory() != span.backing(extent)) {
                    return false;
                }
            }
        }
        return next == parts.size();
    }

    void collect() {
        if (inOneBacking) {
            long epoch = parts.get(0).backing.epoch();
            if (epoch == collectedEpoch) {
                return;
            }
            collectedEpoch = epoch;
        }
        for (int i = 0; i < parts.size(); ) {
            Part first = parts.get(i++);
            long end = first.end;
            // Levels mostly follow each other.
            for (; i < parts.size() && parts.get(i).backing == first.backing && parts.get(i).start == end; i++) {
                end = parts.get(i).end;
            }
            first.backing.collect(first.start, end);
        }
    }

    void staleEverywhere() {
        stale.set(0, images);
    }

    long imageBytes() {
        return Math.max(MIN_IMAGE_BYTES, image().sizeBytes());
    }

    @Override
    public long residentBytes() {
        return imageBytes() * versions.size();
    }

    @Override
    public long lastUse() {
        return lastUse;
    }
}
