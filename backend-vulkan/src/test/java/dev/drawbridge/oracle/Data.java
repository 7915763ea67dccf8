package dev.drawbridge.oracle;

import dev.drawbridge.ByteSwap;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.function.Consumer;

/** Bytes that a step carries. Equal only to itself, so that binding it again copies it again. */
final class Data {
    private static final int PRINTED_BYTES = 48;

    private final byte[] bytes;

    Data(byte[] bytes) {
        this.bytes = bytes;
    }

    int size() {
        return bytes.length;
    }

    int at(int offset) {
        return bytes[offset] & 0xFF;
    }

    /** Takes whole units. */
    Data swapped(ByteSwap swap) {
        byte[] swapped = new byte[bytes.length];
        for (int at = 0; at < bytes.length; at++) {
            swapped[(int) Layouts.swapped(at, swap)] = bytes[at];
        }
        return new Data(swapped);
    }

    /** Returns a copy of so many bytes, with zeros after the last. */
    byte[] copy(int sizeBytes) {
        return Arrays.copyOf(bytes, sizeBytes);
    }

    /** Lends a copy for the length of one call and then spoils it, as a caller may. */
    void lend(Consumer<ByteBuffer> call) {
        int position = 3;
        ByteBuffer copy = ByteBuffer.allocate(position + bytes.length).put(position, bytes);
        call.accept(copy.position(position));
        Arrays.fill(copy.array(), (byte) 0xEE);
    }

    @Override
    public String toString() {
        String start = HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, PRINTED_BYTES));
        return bytes.length + " bytes " + start + (bytes.length > PRINTED_BYTES ? "..." : "");
    }
}
