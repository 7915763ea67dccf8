package dev.drawbridge.capture;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/**
 * The bytes of a capture's {@linkplain Block blocks}, each checked before any of it is given out. The headers are walked
 * first, so a truncated file ends with its last whole frame.
 */
final class BlockInput extends InputStream {
    private final SeekableByteChannel file;
    private final InputStream in;
    private final Inflater inflater = new Inflater(true);
    private final ByteBuffer raw = ByteBuffer.allocate(Block.MAX_RAW_BYTES + 1).limit(0);
    private long frames;
    private boolean truncated = true;
    private long playableBlocks;
    private long nextBlock;

    BlockInput(Path path) throws IOException {
        file = Files.newByteChannel(path);
        in = Channels.newInputStream(file);
        try {
            Block.checkFileHeader(in.readNBytes(Block.FILE_HEADER_BYTES));
            survey();
            file.position(Block.FILE_HEADER_BYTES);
        } catch (IOException | RuntimeException failure) {
            close();
            throw failure;
        }
    }

    private void survey() throws IOException {
        long size = file.size();
        for (long number = 0; truncated && size - file.position() >= Block.HEADER_BYTES; number++) {
            Block block = Block.decode(readFully(Block.HEADER_BYTES), number);
            long end = file.position() + block.packedBytes();
            if (end > size) {
                return;
            }
            file.position(end);
            playableBlocks = block.ending() == Block.CONTINUES ? playableBlocks : number + 1;
            frames += block.ending() == Block.ENDS_FRAME ? 1 : 0;
            truncated = block.ending() != Block.ENDS_FILE;
        }
        if (!truncated && file.position() < size) {
            throw new IOException("the capture is damaged: other bytes follow its end");
        }
    }

    long frames() {
        return frames;
    }

    boolean isTruncated() {
        return truncated;
    }

    @Override
    public int read() throws IOException {
        return fill() ? Byte.toUnsignedInt(raw.get()) : -1;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        if (length > 0 && !fill()) {
            return -1;
        }
        int step = Math.min(length, raw.remaining());
        raw.get(bytes, offset, step);
        return step;
    }

    private boolean fill() throws IOException {
        while (!raw.hasRemaining() && nextBlock < playableBlocks) {
            unpack(nextBlock++);
        }
        return raw.hasRemaining();
    }

    private void unpack(long number) throws IOException {
        Block block = Block.decode(readFully(Block.HEADER_BYTES), number);
        byte[] packed = readFully(block.packedBytes());
        if (Block.checksumOf(packed, packed.length) != block.checksum()) {
            throw Block.damaged(number, "its data fails the checksum");
        }
        inflater.reset();
        inflater.setInput(packed);
        try {
            if (inflater.inflate(raw.array()) != block.rawBytes() || !inflater.finished()) {
                throw Block.damaged(number, "its data has not the size that its header gives");
            }
        } catch (DataFormatException e) {
            throw Block.damaged(number, e.toString());
        }
        raw.position(0).limit(block.rawBytes());
    }

    private byte[] readFully(int length) throws IOException {
        byte[] bytes = in.readNBytes(length);
        if (bytes.length < length) {
            throw new IOException("the capture became shorter while it was read");
        }
        return bytes;
    }

    @Override
    public void close() throws IOException {
        inflater.end();
        file.close();
    }
}
