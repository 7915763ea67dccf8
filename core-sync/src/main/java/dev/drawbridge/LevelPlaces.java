package dev.drawbridge;

import dev.drawbridge.TextureParts.Layers;
import dev.drawbridge.TextureParts.Level;
import dev.drawbridge.format.LevelRows;
import dev.drawbridge.format.Limits;
import java.util.List;

/** Where each level of a {@link Texture} lies in guest memory, checked against the limits. */
final class LevelPlaces {
    final long[] addresses;
    final int[] pitches;
    final long[] sizes;
    final long[] strides;

    /** Asks the texture only for its sizes and the form of its elements. */
    LevelPlaces(Texture texture, List<Level> levels, Layers layers) {
        addresses = new long[levels.size()];
        pitches = new int[levels.size()];
        sizes = new long[levels.size()];
        strides = new long[levels.size()];
        boolean volume = layers.kind() == Texture.Kind.VOLUME;
        long bytesToNext = 0;
        long guestBytes = 0;
        long texels = 0;
        for (int i = 0; i < levels.size(); i++) {
            Level level = levels.get(i);
            LevelRows rows = LevelRows.of(texture, i);
            int count = layers.countIn(i);
            int rowBytes = Limits.check("a texture row's size", rows.rowBytes(), 1, Limits.SPAN_BYTES);
            addresses[i] =
                    level.follows() ? Limits.offset("texture level", addresses[i - 1], bytesToNext) : level.address();
            pitches[i] = level.pitchBytes() == 0
                    ? rowBytes
                    : Limits.check("texture pitch", level.pitchBytes(), 0, Limits.SPAN_BYTES);
            sizes[i] = (rows.count() - 1L) * pitches[i] + rowBytes;
            long wholeRowsBytes = (long) rows.count() * pitches[i];
            long stride = volume && i > 0 ? level.sliceStrideBytes() : layers.strideBytes();
            strides[i] =
                    volume && stride == 0 ? Limits.check("slice stride", wholeRowsBytes, 0, Limits.SPAN_BYTES) : stride;
            bytesToNext = volume ? count * strides[i] : wholeRowsBytes;
            Limits.checkSpan(
                    "texture level", Limits.offset("texture layer", addresses[i], (count - 1) * strides[i]), sizes[i]);
            guestBytes += sizes[i] * count;
            int halvings = layers.areLevels() ? 0 : i;
            texels += (long) TextureParts.halved(texture.width(0), halvings)
                    * TextureParts.halved(texture.height(0), halvings)
                    * count;
        }
        Limits.check("the size of a decoded texture", texels * texture.format().texelBytes(), 1, Limits.SPAN_BYTES);
        Limits.check("the size of a texture's levels and layers", guestBytes, 1, Limits.SPAN_BYTES);
    }
}
