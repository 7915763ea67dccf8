package dev.drawbridge.agx.codec;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/** Walks a stream as the GPU would, and refuses whatever the sources have not seen. */
public final class StreamDecoder {
    private static final int MAX_PADDING = 7;

    private final Chip chip;
    private final Layout layout;
    private final GpuMemory memory;
    private final IntPredicate knownBarrier;

    private StreamDecoder(Chip chip, GpuMemory memory, IntPredicate knownBarrier) {
        this.chip = chip;
        this.layout = chip.layout();
        this.memory = memory;
        this.knownBarrier = knownBarrier;
    }

    public static StreamDecoder strict(Chip chip, GpuMemory memory) {
        return new StreamDecoder(chip, memory, chip::accepts);
    }

    /** Returns a decoder for those who read barrier words by their bits. */
    public static StreamDecoder ofAnyBarrier(Chip chip, GpuMemory memory) {
        return new StreamDecoder(chip, memory, word -> true);
    }

    /**
     * Returns the blocks of a compute command in the order that they run, the terminator included.
     *
     * @throws DamagedStreamException naming the address and the fault
     */
    public List<Block> decode(KernelCommand.Compute command) {
        List<Block> blocks = decode(command.streamStart());
        long firstPartEnd = blocks.stream()
                .filter(block -> block.kind() == Block.Kind.LINK || block.kind() == Block.Kind.TERMINATE)
                .findFirst()
                .orElseThrow()
                .end();
        if (firstPartEnd != command.streamEnd()) {
            throw new DamagedStreamException(
                    command.streamStart(),
                    "its first part ends at 0x%x, but the command says 0x%x"
                            .formatted(firstPartEnd, command.streamEnd()));
        }
        return blocks;
    }

    List<Block> decode(long start) {
        List<Block> blocks = new ArrayList<>();
        walk(start, false, blocks);
        return blocks;
    }

    private void walk(long start, boolean called, List<Block> blocks) {
        LongOpenHashSet followed = new LongOpenHashSet(2);
        for (long at = start; ; ) {
            Block block = read(at);
            blocks.add(block);
            at = block.end();
            if (block.kind() == Block.Kind.TERMINATE || returns(block)) {
                if (called != returns(block)) {
                    throw new DamagedStreamException(
                            block.address(), called ? "it terminates inside a call" : "it returns, but was not called");
                }
                return;
            } else if (block.kind() == Block.Kind.CALL) {
                if (called) {
                    throw new DamagedStreamException(block.address(), "calls are nested");
                }
                walk(block.target(), true, blocks);
            } else if (block.kind() == Block.Kind.LINK) {
                if (!followed.add(block.address())) {
                    throw new DamagedStreamException(block.address(), "its links form a loop");
                }
                at = block.target();
            }
        }
    }

    private boolean returns(Block block) {
        return block.kind() == Block.Kind.RETURN
                || (block.kind() == Block.Kind.BARRIER
                        && layout.isAgx2()
                        && (block.word() & BarrierWords.AGX2_RETURNS) != 0);
    }

    private Block read(long at) {
        if (at % Integer.BYTES != 0) {
            throw new DamagedStreamException(at, "the address is not a multiple of 4");
        }
        int word = memory.word(at, 0);
        int type = word >>> Layout.TYPE_SHIFT;
        if (type == Layout.LAUNCH) {
            Launch launch = new Launch();
            return new Block(Block.Kind.LAUNCH, at, LaunchCodec.decode(layout, memory, at, launch), word, 0, launch);
        } else if (type == Layout.BARRIER) {
            if (!knownBarrier.test(word)) {
                throw new DamagedStreamException(at, "barrier 0x%08x is not known on %s".formatted(word, chip));
            }
            return new Block(Block.Kind.BARRIER, at, Integer.BYTES, word);
        } else if (type == Layout.LINK) {
            return readLink(at, word);
        } else if (type == Layout.TERMINATE) {
            return bare(Block.Kind.TERMINATE, at, layout.terminateBytes(), 0);
        } else if (type == Layout.RETURN && layout.isAgx2()) {
            return bare(Block.Kind.RETURN, at, 8, 0);
        } else if (type == Layout.LINK_PADDING && !layout.isAgx2()) {
            return bare(Block.Kind.LINK_PADDING, at, Integer.BYTES, MAX_PADDING);
        }
        throw new DamagedStreamException(
                at, "0x%08x starts a block of type %d, which %s lacks".formatted(word, type, chip));
    }

    private Block readLink(long at, int word) {
        checkReserved(at, word, Layout.LINK_CALLS | layout.highAddressMask());
        long target = (long) (word & layout.highAddressMask()) << 32 | Integer.toUnsignedLong(memory.word(at, 1));
        Block.Kind kind = (word & Layout.LINK_CALLS) == 0 ? Block.Kind.LINK : Block.Kind.CALL;
        return new Block(kind, at, Layout.LINK_BYTES, word, target, null);
    }

    /** Reads a block with no field outside some bits of its first word. */
    private Block bare(Block.Kind kind, long at, int sizeBytes, int fields) {
        int word = memory.word(at, 0);
        checkReserved(at, word, fields);
        if (sizeBytes > Integer.BYTES && memory.word(at, 1) != 0) {
            throw new DamagedStreamException(at, "the word after 0x%08x is not 0".formatted(word));
        }
        return new Block(kind, at, sizeBytes, word);
    }

    private static void checkReserved(long at, int word, int fields) {
        int reserved = word & ~fields & (1 << Layout.TYPE_SHIFT) - 1;
        if (reserved != 0) {
            throw new DamagedStreamException(at, "0x%08x has the reserved bits 0x%x set".formatted(word, reserved));
        }
    }
}
