package dev.drawbridge.examples.psx;

import com.github.luben.zstd.ZstdInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.tukaani.xz.XZInputStream;

/**
 * Streams the packets of a {@code .psxgpu} file, which may be compressed as {@code .zst} or {@code .xz}.
 *
 * <pre>
 * "PSXGPUDUMPv1r1" 0 0 | type:8 length:24 | length words | type:8 length:24 | ...      all little-endian
 * </pre>
 */
final class DumpReader implements Closeable {
    private static final String SIGNATURE = "PSXGPUDUMP";

    /** Twice what the strongest preset needs; a damaged header may ask for gigabytes. */
    private static final int XZ_MEMORY_KIB = 128 << 10;

    private final InputStream in;
    private final ByteBuffer buffer =
            ByteBuffer.allocate(1 << 16).order(ByteOrder.LITTLE_ENDIAN).limit(0);
    private long bytesRead;
    private int type;
    private int wordsLeft;

    private DumpReader(InputStream in) {
        this.in = in;
    }

    static DumpReader open(Path file) throws IOException {
        InputStream raw = Files.newInputStream(file);
        try {
            String name = file.toString().toLowerCase(Locale.ROOT);
            return new DumpReader(
                    name.endsWith(".zst")
                            ? new ZstdInputStream(raw)
                            : name.endsWith(".xz") ? new XZInputStream(raw, XZ_MEMORY_KIB) : raw);
        } catch (IOException e) {
            raw.close();
            throw e instanceof EOFException ? new BadDumpException("truncated: the file ends inside its header") : e;
        }
    }

    void readHeader() throws IOException {
        if (!fill(SIGNATURE.length()) || !text(SIGNATURE.length()).equals(SIGNATURE)) {
            throw new BadDumpException("not a PlayStation GPU dump: it does not begin with " + SIGNATURE);
        }
        String version = text(4);
        // DuckStation writes the same format with no revision, so its header is two bytes shorter.
        boolean known = version.equals("v1\0\0") || (version.equals("v1r1") && text(2).equals("\0\0"));
        if (!known) {
            throw new BadDumpException(
                    "dump version '%s' is not supported, only v1r1".formatted(version.replaceAll("\\P{Print}", "")));
        }
    }

    /** Skips what is left of the current packet and moves to the next; returns false at the end of the file. */
    boolean nextPacket() throws IOException {
        while (hasWord()) {
            nextWord();
        }
        if (!fill(1)) {
            return false;
        }
        require(Integer.BYTES, "a packet's header");
        int header = buffer.getInt();
        type = header >>> 24;
        wordsLeft = header & 0xFF_FFFF;
        return true;
    }

    int type() {
        return type;
    }

    boolean hasWord() {
        return wordsLeft > 0;
    }

    int nextWord() throws IOException {
        require(Integer.BYTES, "a packet");
        wordsLeft--;
        return buffer.getInt();
    }

    /** Reads as many of the packet's words as are at hand and fit, at least one, and returns their count. */
    int nextWords(int[] words) throws IOException {
        require(Integer.BYTES, "a packet");
        int count = Math.min(Math.min(wordsLeft, words.length), buffer.remaining() / Integer.BYTES);
        buffer.asIntBuffer().get(words, 0, count);
        buffer.position(buffer.position() + count * Integer.BYTES);
        wordsLeft -= count;
        return count;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    private String text(int length) throws IOException {
        require(length, "its header");
        byte[] characters = new byte[length];
        buffer.get(characters);
        return new String(characters, StandardCharsets.ISO_8859_1);
    }

    private void require(int bytes, String place) throws IOException {
        if (!fill(bytes)) {
            throw new BadDumpException(
                    "truncated: the dump ends inside %s, after %d bytes".formatted(place, bytesRead));
        }
    }

    private boolean fill(int bytes) throws IOException {
        if (buffer.remaining() < bytes) {
            buffer.compact();
            try {
                int count = in.readNBytes(buffer.array(), buffer.position(), buffer.remaining());
                buffer.position(buffer.position() + count).flip();
                bytesRead += count;
            } catch (EOFException e) { // The decompressor's has no message.
                throw new BadDumpException("truncated: the compressed stream ends early");
            }
        }
        return buffer.remaining() >= bytes;
    }
}
