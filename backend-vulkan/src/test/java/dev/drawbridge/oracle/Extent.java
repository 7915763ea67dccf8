package dev.drawbridge.oracle;

import dev.drawbridge.Surface;
import dev.drawbridge.Texture;
import dev.drawbridge.TextureSource;
import java.util.ArrayList;
import java.util.List;

/** A range of guest addresses. */
record Extent(long address, int sizeBytes) {

    static Extent of(Surface surface) {
        return new Extent(surface.address(), (int) surface.sizeBytes());
    }

    /** Returns a surface's bytes, or those of each level and slice of a texture and of its palette. */
    static List<Extent> allOf(TextureSource source) {
        if (!(source instanceof Texture texture)) {
            return List.of(of((Surface) source));
        }
        List<Extent> parts = new ArrayList<>();
        for (int level = 0; level < texture.levels(); level++) {
            parts.add(new Extent(texture.address(level), (int) texture.sizeBytes(level)));
        }
        for (int level = 0; level < texture.levels(); level++) {
            for (int slice = 1; slice < texture.layers() >> level; slice++) {
                parts.add(new Extent(texture.address(level) + slice * texture.layerStrideBytes(level), (int)
                        texture.sizeBytes(level)));
            }
        }
        if (Trait.isIndexed(texture)) {
            int first = texture.indexStart();
            int last = (texture.indexMask() | first) + (texture.levels() - 1) * texture.levelPaletteEntries();
            int entryBytes = texture.format().texelBytes();
            int unit = Layouts.unitBytes(texture.paletteSwap());
            int start = first * entryBytes / unit * unit;
            parts.add(new Extent(
                    texture.paletteAddress() + start, ((last + 1) * entryBytes + unit - 1) / unit * unit - start));
        }
        return parts;
    }

    static Extent pageOf(long address) {
        return new Extent(address & -FlatMemory.PAGE_BYTES, FlatMemory.PAGE_BYTES);
    }

    @Override
    public String toString() {
        return "0x%x+%d".formatted(address, sizeBytes);
    }
}
