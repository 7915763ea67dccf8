package dev.drawbridge.oracle;

import dev.drawbridge.Rect;
import dev.drawbridge.Surface;
import java.util.Arrays;
import java.util.function.IntBinaryOperator;

/** The manual's rule for a render scale: guest memory once for each sample of a pixel. Addresses count from 0. */
final class SampleModel {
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

    /** Takes host pixels. */
    int texel(Surface surface, int x, int y) {
        int value = 0;
        for (int at = 0; at < surface.format().texelBytes(); at++) {
            value |= (plane(x, y)[(int) Layouts.address(surface, x / scale, y / scale, at)] & 0xFF) << (8 * at);
        }
        return value;
    }

    /** Sets the bytes in a mask of each host pixel of a rectangle. */
    void draw(Surface surface, Rect rect, int byteMask, IntBinaryOperator shader) {
        for (int y = rect.y() * scale; y < (rect.y() + rect.height()) * scale; y++) {
            for (int x = rect.x() * scale; x < (rect.x() + rect.width()) * scale; x++) {
                int value = shader.applyAsInt(x, y);
                for (int at = 0; at < surface.format().texelBytes(); at++) {
                    if ((byteMask >> at & 1) != 0) {
                        plane(x, y)[(int) Layouts.address(surface, x / scale, y / scale, at)] =
                                (byte) (value >> (8 * at));
                    }
                }
            }
        }
    }

    private byte[] plane(int x, int y) {
        return planes[y % scale * scale + x % scale];
    }
}
