package dev.drawbridge.oracle;

import dev.drawbridge.Rect;
import dev.drawbridge.Surface;
import java.util.Arrays;

/** The manual's rule for a render scale and for multisampling: guest memory once for each host pixel of a pixel. Addresses count from 0. */
final class SampleModel {
    private static final int[] CENTRE = {4, 4};
    private static final int[][] PLACES = {{3, 1}, {7, 3}, {1, 5}, {5, 7}};

    final int scale;
    private final byte[][] planes;

    SampleModel(int scale, byte[] memory) {
        this.scale = scale;
        planes = new byte[scale * scale][];
        Arrays.setAll(planes, sample -> memory.clone());
    }

    SampleModel copy() {
        SampleModel copy = new SampleModel(scale, new byte[0]);
        Arrays.setAll(copy.planes, sample -> planes[sample].clone());
        return copy;
    }

    /** Returns what the CPU, and all else that reads bytes, sees. */
    byte[] guestBytes() {
        return planes[scale / 2 * scale + scale / 2];
    }

    void store(int address, byte[] bytes) {
        for (byte[] plane : planes) {
            System.arraycopy(bytes, 0, plane, address, bytes.length);
        }
    }

    void copyRows(int source, int sourcePitch, int destination, int pitch, int rowBytes, int rows) {
        for (byte[] plane : planes) {
            byte[] before = plane.clone();
            for (int row = 0; row < rows; row++) {
                System.arraycopy(before, source + row * sourcePitch, plane, destination + row * pitch, rowBytes);
            }
        }
    }

    /** Takes a host pixel, and one of a multisampled surface's samples there. */
    int texel(Surface surface, int x, int y, int sample) {
        int value = 0;
        for (int at = 0; at < surface.format().texelBytes(); at++) {
            value |= (plane(x, y)[address(surface, x, y, sample, at)] & 0xFF) << (8 * at);
        }
        return value;
    }

    /** Sets the bytes in a mask. */
    void set(Surface surface, int x, int y, int sample, int byteMask, int value) {
        for (int at = 0; at < surface.format().texelBytes(); at++) {
            if ((byteMask >> at & 1) != 0) {
                plane(x, y)[address(surface, x, y, sample, at)] = (byte) (value >> (8 * at));
            }
        }
    }

    /** Visits the samples of a rectangle's host pixels, with their places in eighths of one. */
    void rasterize(Surface surface, Rect rect, Visitor visitor) {
        for (int y = rect.y() * scale; y < (rect.y() + rect.height()) * scale; y++) {
            for (int x = rect.x() * scale; x < (rect.x() + rect.width()) * scale; x++) {
                for (int sample = 0; sample < surface.samples(); sample++) {
                    int[] place =
                            surface.samples() == 1 ? CENTRE : PLACES[surface.samples() == 2 ? 3 * sample : sample];
                    visitor.visit(x, y, sample, 8 * x + place[0], 8 * y + place[1]);
                }
            }
        }
    }

    interface Visitor {
        void visit(int x, int y, int sample, int eighthsAcross, int eighthsDown);
    }

    private int address(Surface surface, int x, int y, int sample, int offset) {
        int column = x / scale * Math.min(2, surface.samples()) + sample % 2;
        int row = y / scale * (surface.samples() == 4 ? 2 : 1) + sample / 2;
        return (int) Layouts.address(surface.larger(), column, row, offset);
    }

    private byte[] plane(int x, int y) {
        return planes[y % scale * scale + x % scale];
    }
}
