package dev.drawbridge.oracle;

import dev.drawbridge.ByteSwap;
import dev.drawbridge.Format;
import dev.drawbridge.Surface;
import dev.drawbridge.Texture;
import dev.drawbridge.Texture.Encoding;
import dev.drawbridge.Tiling;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes up {@link Texture}s. Their levels and palettes lie where other commands read and write. */
final class TextureGenerator {
    private static final List<Tiling> TILINGS = Stream.concat(
                    Layouts.ONE_TO_ONE.stream(), Stream.of(Tiling.of(3, 3), Layouts.REPEATING))
            .toList();

    private final Dice dice;
    private final Places places;
    private final List<Texture> made = new ArrayList<>();
    private final List<Texture> shaped = new ArrayList<>();

    TextureGenerator(Dice dice, Places places) {
        this.dice = dice;
        this.places = places;
    }

    Texture texture(Format format) {
        List<Texture> known =
                made.stream().filter(texture -> texture.format() == format).toList();
        if (!known.isEmpty() && !places.isScattered() && dice.percent(50)) {
            return dice.pickRecent(known);
        }
        Texture earlier = known.isEmpty() ? null : known.get(known.size() - 1);
        Texture texture = earlier != null && Trait.isIndexed(earlier) && dice.percent(65)
                ? earlier.withPalette(places.address())
                : dice.percent(20) ? viewOf(places.surface(format)) : laidOut(firstLevel(format, known));
        made.add(texture);
        return texture;
    }

    /** Makes a line, a volume or a texel buffer, or takes one that was made before. */
    Texture ofKind(Texture.Kind kind, Format format, long address) {
        List<Texture> known = shaped.stream()
                .filter(texture -> texture.kind() == kind && texture.format() == format)
                .toList();
        if (!known.isEmpty() && dice.percent(50)) {
            return dice.pickRecent(known);
        }
        Texture texture =
                switch (kind) {
                    case LINE ->
                        laidOut(Texture.of(address, format, dice.between(1, 14), 1))
                                .asLine();
                    case VOLUME ->
                        laidOut(firstLevel(format, List.of()).asVolume(dice.between(1, 5), dice.oneOf(0, 0, 7, 64)));
                    default ->
                        Texture.buffer(address, format, dice.between(1, 40))
                                .withSwap(dice.percent(25) ? Layouts.anySwap(dice) : ByteSwap.NONE);
                };
        shaped.add(texture);
        return texture;
    }

    private Texture viewOf(Surface surface) {
        return Texture.of(
                        surface.address(),
                        surface.format(),
                        places.side(dice.between(1, 14)),
                        places.side(dice.between(1, 14)))
                .withDataSize(surface.width(), surface.height())
                .withTiling(surface.tiling())
                .withSwap(surface.swap())
                .withPitch(surface.pitchBytes());
    }

    /** Some share their texels with an earlier texture, and some their palette. */
    private Texture firstLevel(Format format, List<Texture> known) {
        Texture earlier = known.isEmpty() ? null : dice.pickRecent(known);
        boolean sharesTexels = earlier != null && dice.percent(30);
        long address = sharesTexels ? earlier.address(0) : places.address();
        int width = sharesTexels ? earlier.width(0) : places.side(dice.between(1, 9));
        int height = sharesTexels ? earlier.height(0) : places.side(dice.between(1, 7));
        if (format == Format.RGBA8_UNORM && dice.percent(60)) {
            return Texture.decoded(address, dice.pick(Layouts.DECODERS), width, height);
        }
        if (dice.percent(55)) {
            return Texture.of(address, format, width, height);
        }
        boolean sharesPalette = earlier != null && Trait.isIndexed(earlier) && dice.percent(40);
        Encoding encoding = format.texelBytes() <= 4 && dice.percent(35) ? Encoding.INDEX8 : Encoding.INDEX4;
        long palette = sharesPalette ? earlier.paletteAddress() : places.address();
        if (dice.percent(60)) {
            return Texture.indexed(address, encoding, width, height, palette, format);
        }
        encoding = dice.pick(List.of(Encoding.INDEX4, Encoding.INDEX8, Encoding.INDEX16, Encoding.INDEX32));
        Texture texture = Texture.indexed(address, encoding, width, height, palette, format);
        return texture.withIndexBits(
                        dice.below(BoundTexture.bitsOf(texture)),
                        dice.oneOf(3, 15, dice.below(32)),
                        dice.oneOf(0, 16, dice.below(32)))
                .withLevelPalettes(dice.oneOf(0, 4, 16));
    }

    private Texture laidOut(Texture plain) {
        Texture texture = dice.percent(50) ? plain.withTiling(dice.pick(TILINGS)) : plain;
        if (dice.percent(20)) {
            texture =
                    texture.withDataSize(dice.between(1, texture.width(0) + 1), dice.between(1, texture.height(0) + 1));
        }
        if (texture.decoder() == null && dice.percent(25)) {
            int bytes = Math.max(1, BoundTexture.bitsOf(texture) / 8);
            int flipped = dice.below(bytes);
            int turned = dice.below(bytes);
            texture = texture.withByteOrder(IntStream.range(0, bytes)
                    .map(at -> ((at ^ flipped) + turned) % bytes)
                    .toArray());
        }
        if (dice.percent(25)) {
            texture = texture.withSwap(Layouts.anySwap(dice));
        }
        if (Trait.isIndexed(texture) && dice.percent(25)) {
            texture = texture.withPaletteSwap(Layouts.anySwap(dice));
        }
        if (dice.percent(35)) {
            texture = texture.withPitch(Math.max(1, texture.pitchBytes(0) + dice.oneOf(1, 4, 16, -1, -4)));
        }
        int side = Math.max(texture.width(0), texture.height(0));
        while (side >> texture.levels() > 0 && dice.percent(55)) {
            texture = dice.percent(60)
                    ? texture.withLevels(texture.levels() + 1)
                    : texture.withLevel(places.address(), 0);
        }
        while (texture.levels() < 5 && dice.percent(30)) {
            texture = texture.withLevel(places.address(), 0, dice.between(1, 9), dice.between(1, 7));
        }
        return texture;
    }
}
