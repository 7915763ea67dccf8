package dev.drawbridge.spi;

import dev.drawbridge.Texture;
import dev.drawbridge.format.Encodings;
import dev.drawbridge.memory.internal.Lease;
import java.util.Arrays;

/** A {@link Texture} with the bytes of its <em>parts</em>: each level of each layer, layer by layer, and then any palette. */
public final class ResolvedTexture extends Resolved {
    public final Texture texture;
    public final Span[] parts;

    public ResolvedTexture(Texture texture) {
        super(texture, texture.format(), texture.kind(), Rects.ALL);
        this.texture = texture;
        parts = new Span[images() + (paletteBytes() == 0 ? 0 : 1)];
        Arrays.setAll(parts, part -> new Span());
    }

    /** Returns how many parts come before the palette. */
    public int images() {
        return texture.layers() * texture.levels();
    }

    private int paletteBytes() {
        return Encodings.paletteEntries(texture.encoding()) * texture.format().texelBytes();
    }

    @Override
    void findBytes(Lease lease, String what, boolean writes) {
        for (int part = 0; part < images(); part++) {
            int level = part % texture.levels();
            long layer = part / texture.levels();
            parts[part].resolve(
                    lease,
                    what,
                    texture.address(level) + layer * texture.layerStrideBytes(),
                    texture.sizeBytes(level),
                    false);
        }
        if (paletteBytes() != 0) {
            parts[images()].resolve(lease, what, texture.paletteAddress(), paletteBytes(), false);
        }
    }
}
