package dev.drawbridge.coherence;

import dev.drawbridge.plan.Buffer;
import dev.drawbridge.plan.Plan;
import dev.drawbridge.plan.Slice;

/** Bytes that the GPU can write to a buffer, a piece at a time. */
interface ByteSource {

    void writeTo(long sourceOffset, Buffer destination, long offset, long bytes);

    /** The bytes of a slice. */
    final class Copy implements ByteSource {
        final Slice slice = new Slice();
        private final Plan plan;

        Copy(Plan plan) {
            this.plan = plan;
        }

        @Override
        public void writeTo(long sourceOffset, Buffer destination, long offset, long bytes) {
            plan.copy(slice.buffer(), slice.offset + sourceOffset, destination, offset, bytes);
        }
    }

    /** A little-endian word, repeated. A GPU fills only whole aligned words, so the ends are copied. */
    final class Fill implements ByteSource {
        private int pattern;
        private final Plan plan;
        private final Staging staging;
        private final Slice edge = new Slice();

        Fill(Plan plan, Staging staging) {
            this.plan = plan;
            this.staging = staging;
        }

        /** Stages the word twice, so that an end can start at any of its bytes. */
        void prepare(int word) {
            pattern = word;
            staging.reserve(Long.BYTES, Integer.BYTES, edge);
            edge.buffer().mapped().putInt((int) edge.offset, word).putInt((int) edge.offset + Integer.BYTES, word);
        }

        @Override
        public void writeTo(long sourceOffset, Buffer destination, long offset, long bytes) {
            long head = Math.min(bytes, -offset & (Integer.BYTES - 1));
            long body = (bytes - head) & -Integer.BYTES;
            copyEdge(sourceOffset, destination, offset, head);
            if (body > 0) {
                plan.fill(destination, offset + head, body, wordAt(sourceOffset + head));
            }
            copyEdge(sourceOffset + head + body, destination, offset + head + body, bytes - head - body);
        }

        private void copyEdge(long sourceOffset, Buffer destination, long offset, long bytes) {
            if (bytes > 0) {
                plan.copy(edge.buffer(), edge.offset + sourceOffset % Integer.BYTES, destination, offset, bytes);
            }
        }

        private int wordAt(long sourceOffset) {
            return Integer.rotateRight(pattern, (int) (sourceOffset % Integer.BYTES) * Byte.SIZE);
        }
    }
}
