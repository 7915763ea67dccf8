package dev.drawbridge.oracle;

import dev.drawbridge.Primitive;
import dev.drawbridge.Surface;
import dev.drawbridge.oracle.Step.Command;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** The commands that need no shader. */
final class Commands {
    private Commands() {}

    record Copy(long source, Extent destination) implements Command {
        @Override
        public void interpret(Effect effect) {
            effect.require(new Extent(source, destination.sizeBytes()), false);
            // Nothing has been written yet, so this reads all of the source first.
            int[] bytes = IntStream.range(0, effect.canRun() ? destination.sizeBytes() : 0)
                    .map(i -> effect.latest(source + i))
                    .toArray();
            writeAll(effect, destination, i -> bytes[i]);
        }

        @Override
        public void record(Guest guest, Effect effect) {
            guest.recorder.copy(source, destination.address(), destination.sizeBytes());
        }

        @Override
        public String toString() {
            return "copy 0x%x to %s".formatted(source, destination);
        }
    }

    record CopyRows(long source, int sourcePitch, long destination, int destinationPitch, int rowBytes, int rows)
            implements Command {
        @Override
        public void interpret(Effect effect) {
            for (long row = 0; row < rows; row++) {
                effect.require(new Extent(source + row * sourcePitch, rowBytes), false);
                effect.require(new Extent(destination + row * destinationPitch, rowBytes), true);
            }
            // Of rows that share an address the later wins, and only that write is made.
            Map<Long, Integer> written = new LinkedHashMap<>();
            for (long at = 0; effect.canRun() && at < (long) rows * rowBytes; at++) {
                written.put(
                        destination + at / rowBytes * destinationPitch + at % rowBytes,
                        effect.latest(source + at / rowBytes * sourcePitch + at % rowBytes));
            }
            written.forEach((address, value) -> effect.write(address, value, (int) (address - destination) & 0xFFFF));
        }

        @Override
        public void record(Guest guest, Effect effect) {
            guest.recorder.copy(source, sourcePitch, destination, destinationPitch, rowBytes, rows);
        }
    }

    record Fill(Extent extent, int pattern) implements Command {
        @Override
        public void interpret(Effect effect) {
            writeAll(effect, extent, i -> pattern >>> (8 * (i % 4)));
        }

        @Override
        public void record(Guest guest, Effect effect) {
            guest.recorder.fill(extent.address(), extent.sizeBytes(), pattern);
        }

        @Override
        public String toString() {
            return "fill %s with 0x%08x".formatted(extent, pattern);
        }
    }

    record Upload(long address, Data data) implements Command {
        @Override
        public void interpret(Effect effect) {
            writeAll(effect, new Extent(address, data.size()), data::at);
        }

        @Override
        public void record(Guest guest, Effect effect) {
            data.lend(bytes -> guest.recorder.upload(address, bytes));
        }

        @Override
        public String toString() {
            return "upload to 0x%x: %s".formatted(address, data);
        }
    }

    record HostReadBarrier(Extent extent) implements Command {
        @Override
        public void interpret(Effect effect) {
            effect.require(extent, false);
        }

        @Override
        public void record(Guest guest, Effect effect) {
            guest.hostReadBarrier(extent);
        }

        @Override
        public String toString() {
            return "hostReadBarrier " + extent;
        }
    }

    /** Each channel takes the low bits of the word, turned by a byte more than the channel before. */
    record ClearColor(int slot, Surface target, Box scissor, int word) implements Command {
        @Override
        public void interpret(Effect effect) {
            int channels = Channels.of(target.format()).fields().size();
            clear(effect, target, scissor, (x, y) -> {
                for (int channel = 0; channel < channels; channel++) {
                    effect.writeChannel(target, x, y, channel, bitsOf(channel));
                }
            });
        }

        @Override
        public void record(Guest guest, Effect effect) {
            guest.state.colorTarget(slot, target);
            guest.state.scissor(scissor);
            guest.recorder.clearColor(slot, number(0), number(1), number(2), number(3));
        }

        private int bitsOf(int channel) {
            return Integer.rotateRight(word, 8 * channel);
        }

        private double number(int channel) {
            return Channels.of(target.format()).asNumber(channel, bitsOf(channel));
        }

        @Override
        public String toString() {
            return "clear colour %d, %s, scissor %s, to %s"
                    .formatted(slot, target, scissor, List.of(number(0), number(1), number(2), number(3)));
        }
    }

    record ClearDepthOrStencil(Surface target, Box scissor, boolean stencil, int value) implements Command {
        @Override
        public void interpret(Effect effect) {
            clear(effect, target, scissor, (x, y) -> effect.writeChannel(target, x, y, stencil ? 1 : 0, value));
        }

        @Override
        public void record(Guest guest, Effect effect) {
            guest.state.depthTarget(target);
            guest.state.scissor(scissor);
            if (stencil) {
                guest.recorder.clearStencil(value);
            } else {
                guest.recorder.clearDepth((float) Channels.of(target.format()).asNumber(0, value));
            }
        }

        @Override
        public String toString() {
            return "clear %s, %s, scissor %s, to 0x%x".formatted(stencil ? "stencil" : "depth", target, scissor, value);
        }
    }

    /** Calls that are wrong whatever is mapped. */
    enum Misuse implements Command {
        NEGATIVE_VERTEX_COUNT,
        TOO_MANY_GROUPS,
        NO_SUCH_TARGET_SLOT,
        COPY_ROUND_THE_ADDRESS_SPACE,
        TOO_MANY_PUSH_CONSTANTS;

        @Override
        public void interpret(Effect effect) {
            effect.rejectUnless(false);
        }

        @Override
        public void record(Guest guest, Effect effect) {
            switch (this) {
                case NEGATIVE_VERTEX_COUNT -> guest.recorder.draw(Primitive.POINTS, 0, -1);
                case TOO_MANY_GROUPS -> guest.recorder.dispatch(1 << 20, 1, 1);
                case NO_SUCH_TARGET_SLOT -> guest.recorder.colorTarget(8, null);
                case COPY_ROUND_THE_ADDRESS_SPACE -> guest.recorder.copy(-8, 0, 16);
                case TOO_MANY_PUSH_CONSTANTS -> guest.recorder.pushConstants(ByteBuffer.allocate(132));
            }
        }
    }

    /** Each byte is an actor of its own, so a destination that aliases itself is undefined. */
    private static void writeAll(Effect effect, Extent destination, IntUnaryOperator byteAt) {
        effect.require(destination, true);
        for (int i = 0; i < destination.sizeBytes() && effect.canRun(); i++) {
            effect.write(destination.address() + i, byteAt.applyAsInt(i), i);
        }
    }

    private static void clear(Effect effect, Surface target, Box scissor, Rasterizer.Pixels pixels) {
        Box area = scissor.intersect(Box.of(target));
        effect.require(Extent.of(target), true);
        if (!effect.canRun()) {
            effect.undefinedIf(area.isEmpty());
            return;
        }
        effect.attach(target);
        Rasterizer.forEach(area, pixels);
    }
}
