package dev.drawbridge.oracle;

import dev.drawbridge.Format;
import dev.drawbridge.Surface;
import java.util.Map;

/** A storage image, as a shader reads and writes it. Its texels are numbered row by row, and the numbers wrap round. */
final class BoundImage {
    /** The formats that every device can store to, with their names in GLSL. */
    static final Map<Format, String> QUALIFIERS = Map.of(
            Format.RGBA8_UNORM, "rgba8",
            Format.RGBA8_UINT, "rgba8ui",
            Format.RGBA8_SINT, "rgba8i",
            Format.RGBA16_UINT, "rgba16ui",
            Format.R32_UINT, "r32ui",
            Format.R32_SINT, "r32i",
            Format.RG32_UINT, "rg32ui",
            Format.RGBA32_UINT, "rgba32ui");

    private static final int FIRST_ACTOR = 1 << 20;

    private final Effect effect;
    private final boolean written;
    private final Surface surface;
    private final Channels channels;

    BoundImage(Effect effect, Surface surface, boolean written) {
        this.effect = effect;
        this.written = written;
        this.surface = surface;
        channels = Channels.of(surface.format());
        effect.requireImage(surface, written);
    }

    /** Returns the wanted format if an image can have it, or else one that it can. */
    static Format formatLike(Format wanted) {
        return QUALIFIERS.containsKey(wanted) ? wanted : Format.R32_UINT;
    }

    int texels() {
        return surface.width() * surface.height();
    }

    int mix(int hash, int texel) {
        return channels.mix(hash, offset -> effect.read(address(texel, offset), actor(texel)));
    }

    void store(int texel, int hash) {
        for (int channel = 0; channel < channels.fields().size(); channel++) {
            Channels.Field field = channels.fields().get(channel);
            for (int i = field.firstByte(); i < field.endByte(); i++) {
                effect.write(address(texel, i), field.merge(i, 0, Shaders.mix(hash, channel)), actor(texel));
            }
        }
    }

    void addAtomically(int texel, int addend) {
        int sum = addend + new Channels.Field(0, 32).read(offset -> effect.latest(address(texel, offset)));
        for (int i = 0; i < Integer.BYTES; i++) {
            effect.write(address(texel, i), sum >>> (8 * i), actor(texel));
        }
    }

    /** Accesses through two bindings are not ordered, so each texel of a written image is an actor that nothing else has. */
    private int actor(int texel) {
        return written ? FIRST_ACTOR + texel % texels() : Effect.EVERYONE;
    }

    private long address(int texel, int offset) {
        return Layouts.address(surface, texel % surface.width(), texel % texels() / surface.width(), offset);
    }
}
