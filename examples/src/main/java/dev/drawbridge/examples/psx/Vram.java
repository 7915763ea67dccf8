package dev.drawbridge.examples.psx;

import dev.drawbridge.Format;
import dev.drawbridge.Surface;
import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.GuestMemory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The chip's 1 MiB of pixels: red in bits 0 to 4, green and blue above it, and the mask in bit 15. */
final class Vram implements AutoCloseable {
    static final int WIDTH = 1024;
    static final int HEIGHT = 512;
    static final int ROW_BYTES = WIDTH * Short.BYTES;
    static final Surface SURFACE = Surface.of(0, Format.R16_UINT, WIDTH, HEIGHT);

    private final ByteBuffer bytes = ByteBuffer.allocate(HEIGHT * ROW_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    private final GuestMemory memory;

    Vram(GuestMemory memory) {
        this.memory = memory;
        memory.map(SURFACE.address(), Backing.of(bytes));
    }

    static long rowAddress(int y) {
        return SURFACE.address() + (long) y * ROW_BYTES;
    }

    /** Waits for the draws recorded so far, and copies out a rectangle, which wraps at the edges. */
    short[] read(int x, int y, int width, int height) {
        int rowsBeforeEdge = Math.min(height, HEIGHT - y);
        memory.acquire(rowAddress(y), (long) rowsBeforeEdge * ROW_BYTES);
        if (rowsBeforeEdge < height) {
            memory.acquire(rowAddress(0), (long) (height - rowsBeforeEdge) * ROW_BYTES);
        }
        short[] pixels = new short[width * height];
        for (int i = 0; i < pixels.length; i++) {
            pixels[i] = bytes.getShort((y + i / width) % HEIGHT * ROW_BYTES + (x + i % width) % WIDTH * Short.BYTES);
        }
        return pixels;
    }

    @Override
    public void close() {
        memory.unmap(SURFACE.address(), SURFACE.sizeBytes());
    }
}
