package dev.drawbridge.planner;

import dev.drawbridge.Format;
import dev.drawbridge.Rect;
import dev.drawbridge.Surface;
import dev.drawbridge.Texture;
import dev.drawbridge.TextureSource;
import dev.drawbridge.planner.Ram.View;
import java.util.ArrayList;
import java.util.List;

/** Picks addresses, surfaces and rectangles from a few, so that commands keep meeting. */
final class Places {
    /** No buffer or surface is larger. Surfaces start at multiples of this in the second half of a view. */
    static final int ROOM_BYTES = 1024;

    /** Every surface is this high, and at least as wide. */
    private static final int SIDE = 12;

    private static final int FIRST_SURFACE = Ram.VIEW_BYTES / 2;

    private final Dice dice;
    private final List<View> views;
    private final List<Long> buffers = new ArrayList<>();
    private final List<Long> surfaces = new ArrayList<>();

    Places(Dice dice) {
        this.dice = dice;
        views = dice.pick(List.of(
                List.of(View.REPORTED),
                List.of(View.REPORTED, View.STRADDLING, View.SWITCHED),
                List.of(View.REPORTED, View.STRADDLING, View.ORDERED_ALIAS),
                List.of(View.STRADDLING, View.FENCED, View.FENCED, View.ORDERED_ALIAS),
                List.of(View.values())));
        for (int i = 0; i < 8; i++) {
            int offset = Ram.INDEX_BYTES + dice.below(FIRST_SURFACE - Ram.INDEX_BYTES - ROOM_BYTES);
            // The first lies across the end of a page.
            buffers.add(view() + (i == 0 ? 4096 - 64 : offset & -dice.oneOf(64, 64, 64, 64, 16, 4, 1)));
            surfaces.add(view() + FIRST_SURFACE + i % 7L * ROOM_BYTES);
        }
    }

    private long view() {
        return dice.pick(views).address();
    }

    /** Mostly a buffer's address, and now and then one in a surface. */
    long buffer() {
        return dice.percent(4) ? dice.pick(surfaces) + dice.oneOf(0, 64) : dice.pick(buffers) + dice.oneOf(0, 0, 0, 64);
    }

    long indices() {
        return view() + 256L * dice.below(3);
    }

    /** Moves a range, if it must, so that it lies in its view and clear of the indices. */
    Ram.Range fitted(long address, int sizeBytes) {
        long view = View.at(address).address();
        return new Ram.Range(
                Math.max(view + Ram.INDEX_BYTES, Math.min(address, view + Ram.VIEW_BYTES - sizeBytes)), sizeBytes);
    }

    Surface surface(Format format) {
        return Surface.of(dice.pick(surfaces), format, dice.percent(90) ? SIDE : 16, SIDE);
    }

    /** A surface that shows other surfaces' bytes in another shape, or one of them as it is. */
    Surface view(Format format) {
        return dice.percent(75)
                ? surface(format)
                : Surface.of(dice.pick(surfaces) + dice.oneOf(0, 8, 200), Format.R16_UINT, SIDE, SIDE)
                        .withPitch(48);
    }

    TextureSource texture() {
        return switch (dice.below(8)) {
            case 0 -> Texture.of(buffer(), Format.R32_UINT, 8, 4).withLevels(3);
            case 1 -> Texture.indexed(buffer(), Texture.Encoding.INDEX4, 8, 8, buffer(), Format.R32_UINT);
            case 2, 3 -> Surface.of(dice.pick(buffers), Format.R8_UINT, SIDE, SIDE);
            default -> view(Format.R32_UINT);
        };
    }

    static Rect everywhere() {
        return new Rect(0, 0, 16, SIDE);
    }

    /** Returns a part of a rectangle that every surface has. Parts often just meet, or just overlap. */
    Rect within(Rect outer) {
        int width = Math.min(outer.width(), SIDE - outer.x());
        int x = Math.min(dice.oneOf(0, 0, 3, 4, 8), width - 1);
        int y = Math.min(dice.oneOf(0, 0, 3, 4, 8), outer.height() - 1);
        return new Rect(
                outer.x() + x,
                outer.y() + y,
                Math.min(dice.oneOf(4, 4, 8), width - x),
                Math.min(dice.oneOf(4, 4, 8), outer.height() - y));
    }
}
