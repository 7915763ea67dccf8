package dev.drawbridge.capture;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.zip.CRC32;

/**
 * The header of one compressed piece of a capture. All numbers are little-endian.
 *
 * <pre>
 *  file:   "DRAWBCAP" | version | block | block | ...
 *  block:  packedBytes | rawBytes | ending | CRC-32 of the packed bytes | CRC-32 of the header | packed bytes
 * </pre>
 *
 * The header's checksum takes in the block's number, so a block that is missing or out of place shows.
 */
record Block(int packedBytes, int rawBytes, int ending, int checksum) {
    static final String MAGIC = "DRAWBCAP";
    static final int VERSION = 2;
    static final int FILE_HEADER_BYTES = 12;
    static final int HEADER_BYTES = 20;
    static final int MAX_RAW_BYTES = 256 << 10;
    static final int MAX_PACKED_BYTES = MAX_RAW_BYTES + 4096;

    static final int CONTINUES = 0;
    static final int ENDS_FRAME = 1;
    static final int ENDS_FILE = 2;

    private static final int CHECKED_BYTES = HEADER_BYTES - Integer.BYTES;

    static byte[] fileHeader() {
        byte[] header = new byte[FILE_HEADER_BYTES];
        wrap(header).put(MAGIC.getBytes(StandardCharsets.US_ASCII)).putInt(VERSION);
        return header;
    }

    static void checkFileHeader(byte[] header) throws IOException {
        if (!new String(header, StandardCharsets.ISO_8859_1).startsWith(MAGIC)) {
            throw new IOException("this is not a Drawbridge capture");
        }
        if (header.length < FILE_HEADER_BYTES) {
            throw new IOException("the capture is truncated inside its header");
        }
        long version = Integer.toUnsignedLong(wrap(header).getInt(MAGIC.length()));
        if (version < 1 || version > VERSION) {
            throw new IOException("the capture has format version %d, and this release reads only versions 1 to %d"
                    .formatted(version, VERSION));
        }
    }

    byte[] encode(long number) {
        byte[] header = new byte[HEADER_BYTES];
        wrap(header).putInt(packedBytes).putInt(rawBytes).putInt(ending).putInt(checksum);
        wrap(header).putInt(CHECKED_BYTES, headerChecksum(header, number));
        return header;
    }

    static Block decode(byte[] bytes, long number) throws IOException {
        ByteBuffer header = wrap(bytes);
        Block block = new Block(header.getInt(), header.getInt(), header.getInt(), header.getInt());
        if (header.getInt() != headerChecksum(bytes, number)) {
            throw damaged(number, "its header fails the checksum");
        }
        if (exceeds(block.packedBytes, MAX_PACKED_BYTES)
                || exceeds(block.rawBytes, MAX_RAW_BYTES)
                || exceeds(block.ending, ENDS_FILE)) {
            throw damaged(number, "its header is beyond the format's limits");
        }
        return block;
    }

    static int checksumOf(byte[] bytes, int length) {
        CRC32 crc = new CRC32();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }

    static IOException damaged(long number, String fault) {
        return new IOException("the capture is damaged in block %d: %s".formatted(number, fault));
    }

    private static int headerChecksum(byte[] header, long number) {
        byte[] checked = Arrays.copyOf(header, CHECKED_BYTES + Long.BYTES);
        wrap(checked).putLong(CHECKED_BYTES, number);
        return checksumOf(checked, checked.length);
    }

    private static boolean exceeds(int value, int limit) {
        return Integer.compareUnsigned(value, limit) > 0;
    }

    private static ByteBuffer wrap(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
