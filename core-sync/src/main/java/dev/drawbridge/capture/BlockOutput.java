package dev.drawbridge.capture;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.Optional;
import java.util.zip.Deflater;
import org.jspecify.annotations.Nullable;

/** Compresses bytes into {@linkplain Block blocks}. It never throws: it keeps the first failure and drops what follows. */
final class BlockOutput {
    private final OutputStream out;
    private final Deflater deflater = new Deflater(Deflater.BEST_SPEED, true);
    private final ByteBuffer raw = ByteBuffer.allocate(Block.MAX_RAW_BYTES);
    private final byte[] packed = new byte[Block.MAX_PACKED_BYTES];
    private long blocks;
    private @Nullable Exception failure;

    BlockOutput(OutputStream out) {
        this.out = out;
        attempt(() -> out.write(Block.fileHeader()));
    }

    Optional<Exception> failure() {
        return Optional.ofNullable(failure);
    }

    void write(ByteBuffer bytes, int index, int length) {
        for (int done = 0; done < length; ) {
            if (!raw.hasRemaining()) {
                endBlock(Block.CONTINUES);
            }
            int step = Math.min(length - done, raw.remaining());
            raw.put(raw.position(), bytes, index + done, step).position(raw.position() + step);
            done += step;
        }
    }

    /** Hands the frame to the stream, so that it outlives a crash of the emulator. */
    void endFrame() {
        endBlock(Block.ENDS_FRAME);
        attempt(out::flush);
    }

    void close() {
        endBlock(Block.ENDS_FILE);
        deflater.end();
        try {
            out.close();
        } catch (IOException | RuntimeException e) {
            failure = Objects.requireNonNullElse(failure, e);
        }
    }

    private void endBlock(int ending) {
        attempt(() -> {
            deflater.reset();
            deflater.setInput(raw.array(), 0, raw.position());
            deflater.finish();
            int packedBytes = deflater.deflate(packed);
            if (!deflater.finished()) {
                throw new IOException("a block grew beyond the format's limit when compressed");
            }
            out.write(new Block(packedBytes, raw.position(), ending, Block.checksumOf(packed, packedBytes))
                    .encode(blocks++));
            out.write(packed, 0, packedBytes);
        });
        raw.clear();
    }

    @FunctionalInterface
    private interface Output {
        void run() throws IOException;
    }

    private void attempt(Output output) {
        if (failure == null) {
            try {
                output.run();
            } catch (IOException | RuntimeException e) {
                failure = e;
            }
        }
    }
}
