package dev.drawbridge.coherence;

import dev.drawbridge.Texture;
import dev.drawbridge.format.Encodings;
import dev.drawbridge.plan.Image;
import dev.drawbridge.spi.ResolvedTexture;
import dev.drawbridge.spi.device.Device;
import dev.drawbridge.spi.device.Feature;
import dev.drawbridge.spi.device.ImageShape;
import it.unimi.dsi.fastutil.objects.Object2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.Arrays;
import java.util.BitSet;

/** The images of a {@link Texture}, wherever its palette lies. They can be dropped at any time. */
public final class CachedTexture extends TextureBytes {
    /** With its palette, if it has one, at address 0. */
    final Texture texture;

    final ImageShape shape;

    /** The levels that shaders can see. */
    final Strips[] levels;

    final ObjectArrayList<TextureImage> images = new ObjectArrayList<>(1);

    /** The newest image for each palette. The others serve draws that saw older bytes, or are spare. */
    final Object2ObjectOpenHashMap<PaletteValues, TextureImage> byPalette = new Object2ObjectOpenHashMap<>(1);

    TextureImage current;

    /** The strips that no image has been given since their bytes were written. */
    final BitSet unread = new BitSet();

    /** Where each level's strips start in a layer, and then where they end. */
    private final int[] firstStrips;

    /** Written columns that the images have yet to be told of, so that a write costs the same however many there are. */
    private final long[] written;

    private int firstWritten = Integer.MAX_VALUE;
    private int endOfWritten;

    CachedTexture(Texture texture, ResolvedTexture source, Device device) {
        this.texture = texture;
        boolean layered = texture.levelsAreLayers();
        levels = new Strips[layered ? texture.levels() : Math.min(texture.levels(), Encodings.fullLevels(texture))];
        Arrays.setAll(levels, level -> new Strips(texture, level));
        firstStrips = new int[levels.length + 1];
        for (int level = 0; level < levels.length; level++) {
            firstStrips[level + 1] = firstStrips[level] + levels[level].count;
        }
        written = new long[texture.layers() * firstStrips[levels.length]];
        unread.set(0, written.length);
        boolean keepsBlocks = Encodings.isCompressed(texture.encoding())
                && device.supports(Feature.COMPRESSED_TEXTURES)
                && Arrays.stream(levels).allMatch(level -> level.isExact);
        shape = new ImageShape(
                texture.format(),
                keepsBlocks ? texture.encoding() : Texture.Encoding.PLAIN,
                texture.kind(),
                texture.width(0),
                texture.height(0),
                layered ? 1 : levels.length,
                layered ? levels.length : texture.layers(),
                false,
                false);
        current = addImage(device, PaletteValues.NONE);
        source.runs.forEach(run -> watch(run.span, run.part, run.offset));
    }

    TextureImage addImage(Device device, PaletteValues palette) {
        TextureImage made = new TextureImage(new Image(device, shape, 1), written.length, palette);
        images.add(made);
        return made;
    }

    public Image image() {
        return current.image;
    }

    int firstStrip(int layer, int level) {
        return layer * firstStrips[levels.length] + firstStrips[level];
    }

    boolean isOver(ResolvedTexture source) {
        int next = 0;
        for (ResolvedTexture.Run run : source.runs) {
            if (!watches(next, run.span, run.part, run.offset)) {
                return false;
            }
            next += run.span.extents();
        }
        return next == extentCount();
    }

    @Override
    void written(int part, long from, long to) {
        int level = part % texture.levels();
        if (level < levels.length) {
            int first = firstStrip(part / texture.levels(), level);
            levels[level].mark(from, to, written, first);
            firstWritten = Math.min(firstWritten, first);
            endOfWritten = Math.max(endOfWritten, first + levels[level].count);
        }
    }

    /** Collects, and tells the images what has been written. */
    void outdateImages() {
        collect();
        if (endOfWritten != 0) {
            wake();
        }
        for (int strip = firstWritten; strip < endOfWritten; strip++) {
            if (written[strip] != 0) {
                outdate(strip, written[strip]);
                written[strip] = 0;
            }
        }
        firstWritten = Integer.MAX_VALUE;
        endOfWritten = 0;
    }

    private void outdate(int strip, long columns) {
        unread.set(strip);
        for (int i = 0; i < images.size(); i++) {
            images.get(i).outdate(strip, columns);
        }
    }

    long imageBytes() {
        return Math.max(MIN_IMAGE_BYTES, image().sizeBytes());
    }

    @Override
    public long residentBytes() {
        return imageBytes() * images.size();
    }
}
