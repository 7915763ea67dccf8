package dev.drawbridge.pixels;

import dev.drawbridge.Rect;
import java.util.stream.IntStream;

/** Red, green, blue and alpha at each place; for a depth format, depth and stencil. Null where GPUs may differ. */
interface Pixels {
    double[] at(int x, int y);

    static double[] of(double... channels) {
        return channels;
    }

    static Pixels all(double... channels) {
        return (x, y) -> channels;
    }

    /** Returns these pixels with others inside a rectangle. */
    default Pixels with(Rect rect, Pixels inside) {
        return (x, y) -> x >= rect.x() && x < rect.x() + rect.width() && y >= rect.y() && y < rect.y() + rect.height()
                ? inside.at(x, y)
                : at(x, y);
    }

    /** Returns these pixels with the channels of others whose bit is set. */
    default Pixels withChannels(int mask, Pixels others) {
        return (x, y) -> IntStream.range(0, 4)
                .mapToDouble(channel -> ((mask >> channel & 1) != 0 ? others : this).at(x, y)[channel])
                .toArray();
    }

    /** Filters between the four texels around a point, where texel centres lie at halves. */
    default double[] bilinear(double x, double y) {
        int left = (int) Math.floor(x - 0.5);
        int top = (int) Math.floor(y - 0.5);
        double across = x - 0.5 - left;
        return mix(
                mix(at(left, top), at(left + 1, top), across),
                mix(at(left, top + 1), at(left + 1, top + 1), across),
                y - 0.5 - top);
    }

    static double[] mix(double[] from, double[] to, double weight) {
        return IntStream.range(0, from.length)
                .mapToDouble(channel -> from[channel] + (to[channel] - from[channel]) * weight)
                .toArray();
    }
}
