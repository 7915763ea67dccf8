package dev.drawbridge.oracle;

import dev.drawbridge.Promises;
import dev.drawbridge.Surface;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;

/**
 * What one command does to flat memory, worked out before anything changes.
 *
 * <p>Each access names its <em>actor</em>: accesses of one actor are ordered, and those of two are not, so a byte that
 * one writes and another touches is a race.
 */
final class Effect {
    enum Verdict {
        ACCEPTED,
        REJECTED,
        /** The contract does not say; the command is left out. */
        UNDEFINED
    }

    /** The actor of reads that many invocations share. */
    static final int EVERYONE = -1;

    private static final int ATTACHMENTS = -2;

    /** The ranges that the command binds, which a guest must leave alone where they are fenced. */
    final List<Extent> used = new ArrayList<>();

    /** The true promises that can be made about it. */
    final List<Consumer<Promises>> promises = new ArrayList<>();

    /** How many textures have holes, and no promise yet that keeps clear of them. */
    int awaitedPromises;

    private final FlatMemory memory;
    private final Int2IntMap written = new Int2IntOpenHashMap();
    private final Int2IntMap writers = new Int2IntOpenHashMap();
    private final Int2IntMap readers = new Int2IntOpenHashMap();
    private final BitSet attached = new BitSet();
    private final BitSet alsoClaimed = new BitSet();
    private final BitSet sampled = new BitSet();
    private final BitSet inImages = new BitSet();
    private final BitSet inWrittenImages = new BitSet();

    /** The ranges that count as written, apart from storage images. */
    private final List<Extent> writable = new ArrayList<>();

    private boolean rejected;
    private boolean mayBeRejected;
    private boolean undefined;

    Effect(FlatMemory memory) {
        this.memory = memory;
    }

    /** Returns one for a trial on the same memory. */
    Effect another() {
        return new Effect(memory);
    }

    /** The command counts as writing all that another would. */
    void claimAsFor(Step.Command command) {
        Effect trial = another();
        command.interpret(trial);
        alsoClaimed.or(trial.claimed());
    }

    /** The command is rejected unless it may use the range. */
    void require(Extent extent, boolean write) {
        used.add(extent);
        rejectUnless(memory.allows(extent, write));
        if (write) {
            writable.add(extent);
        }
    }

    /** As {@link #require}, for a storage image. It must not alias itself. */
    void requireImage(Surface surface, boolean write) {
        Extent extent = Extent.of(surface);
        used.add(extent);
        rejectUnless(memory.allows(extent, write));
        if (!rejected) {
            BitSet cells = new BitSet();
            mark(surface, cells);
            inImages.or(cells);
            if (write) {
                inWrittenImages.or(cells);
            }
        }
    }

    /** The command names more than it needs, and the library may insist on all of it or not. */
    void prefer(Extent extent, boolean write) {
        used.add(extent);
        mayRejectUnless(memory.allows(extent, write));
    }

    boolean isReadable(Extent extent) {
        return memory.allows(extent, false);
    }

    boolean isFenced(Extent extent) {
        return memory.isFenced(extent);
    }

    void rejectUnless(boolean valid) {
        rejected |= !valid;
    }

    void mayRejectUnless(boolean valid) {
        mayBeRejected |= !valid;
    }

    void undefinedIf(boolean unspecified) {
        undefined |= unspecified;
    }

    /** Says whether all that was required so far is there, so that it can be read and written. */
    boolean canRun() {
        return !rejected && !mayBeRejected && !undefined;
    }

    /** Reads a byte as it was before the command. */
    int read(long address, int actor) {
        int cell = memory.cell(address);
        readers.put(cell, readers.getOrDefault(cell, actor) == actor ? actor : EVERYONE);
        return memory.cells[cell] & 0xFF;
    }

    int readWord(long address, int actor) {
        int word = 0;
        for (int i = 0; i < 4; i++) {
            word |= read(address + i, actor) << (8 * i);
        }
        return word;
    }

    /** Reads a byte as it was before the command, where the contract says that its own targets do not disturb that. */
    int sample(long address) {
        sampled.set(memory.cell(address));
        return memory.cells[memory.cell(address)] & 0xFF;
    }

    /** Reads a byte with the command's writes so far. */
    int latest(long address) {
        int cell = memory.cell(address);
        return written.getOrDefault(cell, memory.cells[cell] & 0xFF);
    }

    void write(long address, int value, int actor) {
        int cell = memory.cell(address);
        undefinedIf(attached.get(cell) != (actor == ATTACHMENTS) || writers.getOrDefault(cell, actor) != actor);
        writers.put(cell, actor);
        written.put(cell, value & 0xFF);
    }

    void writeWord(long address, int word, int actor) {
        for (int i = 0; i < 4; i++) {
            write(address + i, word >>> (8 * i), actor);
        }
    }

    void addAtomically(long address, int addend, int actor) {
        writeWord(address, addend + new Channels.Field(0, 32).read(offset -> latest(address + offset)), actor);
    }

    /** Makes a surface an attachment. Two over the same bytes, or one that aliases itself, are outside the contract. */
    void attach(Surface surface) {
        mark(surface, attached);
    }

    private void mark(Surface surface, BitSet cells) {
        int texelBytes = surface.format().texelBytes();
        for (int y = 0; y < surface.height(); y++) {
            for (int i = 0; i < surface.width() * texelBytes; i++) {
                int cell = memory.cell(Layouts.address(surface, i / texelBytes, y, i % texelBytes));
                undefinedIf(cells.get(cell));
                cells.set(cell);
            }
        }
    }

    int readChannel(Surface attachment, int x, int y, int channel) {
        return Channels.of(attachment.format())
                .fields()
                .get(channel)
                .read(offset -> latest(Layouts.address(attachment, x, y, offset)));
    }

    void writeChannel(Surface attachment, int x, int y, int channel, int value) {
        Channels.Field field = Channels.of(attachment.format()).fields().get(channel);
        for (int i = field.firstByte(); i < field.endByte(); i++) {
            long address = Layouts.address(attachment, x, y, i);
            write(address, field.merge(i, latest(address), value), ATTACHMENTS);
        }
    }

    Verdict verdict() {
        if (undefined
                || (mayBeRejected && !rejected)
                || (awaitedPromises > 0 && !rejected)
                || hasRace()
                || sharesAnImage()) {
            return Verdict.UNDEFINED;
        }
        return rejected ? Verdict.REJECTED : Verdict.ACCEPTED;
    }

    /** A storage image is no target, and shares no byte with anything else that is written if it is written itself. */
    private boolean sharesAnImage() {
        return inImages.intersects(attached)
                || (!inWrittenImages.isEmpty()
                        && writable.stream().map(memory::cellsOf).anyMatch(inWrittenImages::intersects));
    }

    private boolean hasRace() {
        return writers.keySet().intStream().anyMatch(cell -> {
            int writer = writers.get(cell);
            boolean showsAsBefore = writer == ATTACHMENTS || inWrittenImages.get(cell);
            return readers.getOrDefault(cell, writer) != writer || (sampled.get(cell) && !showsAsBefore);
        });
    }

    /** Returns the cells that the command may count as writing, whether or not it changes them. */
    BitSet claimed() {
        BitSet cells = (BitSet) attached.clone();
        cells.or(inWrittenImages);
        cells.or(alsoClaimed);
        writable.forEach(extent -> cells.or(memory.cellsOf(extent)));
        written.keySet().forEach((int cell) -> cells.set(cell));
        return cells;
    }

    boolean writesNothing() {
        return written.isEmpty();
    }

    /** Changes memory, and returns the cells that were written. */
    IntSet commit() {
        written.keySet().forEach((int cell) -> memory.cells[cell] = (byte) written.get(cell));
        return written.keySet();
    }
}
