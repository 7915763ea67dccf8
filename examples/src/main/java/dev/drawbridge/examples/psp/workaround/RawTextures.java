package dev.drawbridge.examples.psp.workaround;

import dev.drawbridge.Format;
import dev.drawbridge.Recorder;
import dev.drawbridge.Sampler;
import dev.drawbridge.Texture;
import dev.drawbridge.examples.psp.chip.Field;
import dev.drawbridge.examples.psp.chip.Memo;
import dev.drawbridge.examples.psp.chip.Registers;
import dev.drawbridge.examples.psp.chip.TextureFormat;
import dev.drawbridge.examples.psp.chip.TextureLevels;
import dev.drawbridge.examples.psp.shader.Feature;
import dev.drawbridge.examples.psp.shader.Slots;

/**
 * <b>The library lacks</b> a stride below the width, levels that do not halve, the GE's order of a DXT block, indices
 * of 16 and 32 bits, an index's shift and mask, and a palette for each level.
 *
 * <p>So each level of such a texture is bound as plain words, which {@code raw-texture.glsl} decodes and filters.
 */
public final class RawTextures {
    private final Registers registers;
    private final Recorder recorder;
    private final Palette palette;
    private final TextureLevels levels;
    private final Memo<Texture> descriptions = new Memo<>(this::describe);
    private int level;

    public RawTextures(Registers registers, Recorder recorder, Palette palette) {
        this.registers = registers;
        this.recorder = recorder;
        this.palette = palette;
        levels = new TextureLevels(registers);
    }

    public boolean isNeeded(int paletteAddress) {
        TextureFormat format = levels.format();
        if (!format.isPlain() && !(hasSimpleIndices(format) && paletteAddress != Palette.ONLY_ON_CHIP)) {
            return true;
        }
        for (int at = 0; at < levels.count(); at++) {
            if (levels.pitchBytes(at) < levels.bandBytes(at) || !isHalved(at)) {
                return true;
            }
        }
        return false;
    }

    private boolean hasSimpleIndices(TextureFormat format) {
        int largest = format == TextureFormat.INDEX4 ? 0xF : 0xFF;
        boolean hasPaletteForEachLevel =
                format == TextureFormat.INDEX4 && registers.is(Field.PALETTE_FOR_EACH_LEVEL) && levels.count() > 1;
        return (format == TextureFormat.INDEX4 || format == TextureFormat.INDEX8)
                && registers.get(Field.INDEX_SHIFT) == 0
                && (registers.get(Field.INDEX_MASK) & largest) == largest
                && !hasPaletteForEachLevel;
    }

    private boolean isHalved(int at) {
        return levels.width(at) == levels.width(0) >> at && levels.height(at) == levels.height(0) >> at;
    }

    /** A program for more than one level has a slot for all eight, and the last level fills those left over. */
    public void bindLevels() {
        int slots = levels.count() == 1 ? 1 : TextureLevels.MAX_COUNT;
        for (int slot = 0; slot < slots; slot++) {
            level = Math.min(slot, levels.count() - 1);
            Texture words = descriptions
                    .with(levels.address(level))
                    .and(levels.pitchBytes(level))
                    .and(levels.sizeBytes(level))
                    .get();
            recorder.texture(Slots.FIRST_RAW_LEVEL_TEXTURE + slot, words, Sampler.NEAREST);
        }
    }

    /** Makes ready for a draw with the levels that are bound, and returns the features that its program needs. */
    public int use() {
        palette.bind();
        return Feature.RAW_TEXTURE.bit | Feature.RAW_LEVELS.when(levels.count() > 1);
    }

    /** One row for each band, so that the shader can tell the pitch from the width. */
    private Texture describe() {
        int pitch = levels.pitchBytes(level);
        int rows = (levels.sizeBytes(level) - 1) / pitch + 1;
        return Texture.of(levels.address(level), Format.R32_UINT, pitch / Integer.BYTES, rows);
    }
}
