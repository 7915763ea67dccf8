package dev.drawbridge.planner;

import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.GuestMemory;
import dev.drawbridge.memory.MappingKind;
import dev.drawbridge.memory.WriteTracking;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.Map;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * The guest's memory, and beside it what each byte must be if commands ran one by one. What a shader or a clear wrote is
 * <em>unknown</em>. Each view is one bank at an address of its own.
 */
final class Ram {
    static final int VIEW_BYTES = FakeDevice.HOST_BYTES;

    /** Each bank starts with so many bytes that hold only indices: words below {@link #INDEX_LIMIT}. */
    static final int INDEX_BYTES = 1024;

    static final int INDEX_LIMIT = 16;

    enum View {
        REPORTED,
        /** Lies across a multiple of 64 KiB in its backing, so that its mirrors are joined. */
        STRADDLING,
        COMPARED,
        FENCED,
        /** The fenced bank again, ordered. */
        ORDERED_ALIAS,
        /** One of the first two banks, by turns. */
        SWITCHED;

        @SuppressWarnings("EnumOrdinal") // Any distinct numbers would do.
        long address() {
            return (ordinal() + 1L) << 20;
        }

        static View at(long address) {
            return values()[(int) (address >> 20) - 1];
        }
    }

    /** Some guest bytes. */
    record Range(long address, int sizeBytes) {}

    private record Bank(Backing backing, ByteBuffer bytes, int startInBacking, int firstCell) {}

    final GuestMemory memory = GuestMemory.create();

    private final Map<View, Bank> banks = new EnumMap<>(View.class);
    private final byte[] cells = new byte[4 * VIEW_BYTES];
    private final BitSet unknown = new BitSet();

    Ram(ByteBuffer importable) {
        add(View.REPORTED, ByteBuffer.allocate(VIEW_BYTES), 0, WriteTracking.REPORTED);
        add(View.STRADDLING, ByteBuffer.allocate(128 << 10), (64 << 10) - 4096, WriteTracking.REPORTED);
        add(View.COMPARED, ByteBuffer.allocate(VIEW_BYTES), 0, WriteTracking.COMPARED);
        add(View.FENCED, importable, 0, WriteTracking.REPORTED);
        map(View.ORDERED_ALIAS, banks.get(View.FENCED));
        map(View.SWITCHED, banks.get(View.REPORTED));
    }

    private void add(View view, ByteBuffer bytes, int start, WriteTracking tracking) {
        int firstCell = banks.size() * VIEW_BYTES;
        SplittableRandom random = new SplittableRandom(firstCell);
        for (int i = 0; i < VIEW_BYTES; i++) {
            cells[firstCell + i] =
                    (byte) (i >= INDEX_BYTES ? random.nextInt() : i % 4 == 0 ? random.nextInt(INDEX_LIMIT) : 0);
        }
        bytes.put(start, cells, firstCell, VIEW_BYTES);
        map(view, new Bank(Backing.of(bytes, tracking), bytes, start, firstCell));
    }

    private void map(View view, Bank bank) {
        banks.put(view, bank);
        MappingKind kind = view == View.FENCED ? MappingKind.FENCED : MappingKind.ORDERED;
        memory.map(view.address(), bank.backing, bank.startInBacking, VIEW_BYTES, kind);
    }

    void switchBank() {
        memory.unmap(View.SWITCHED.address(), VIEW_BYTES);
        boolean first = banks.get(View.SWITCHED).firstCell == 0;
        map(View.SWITCHED, banks.get(first ? View.STRADDLING : View.REPORTED));
    }

    boolean isInFencedBank(long address) {
        return bank(address).firstCell == banks.get(View.FENCED).firstCell;
    }

    /** Is a store by the CPU. Fenced bytes are not in use. */
    void store(long address, byte[] values) {
        boolean compared = View.at(address) == View.COMPARED;
        if (compared) {
            memory.acquire(address, values.length);
        }
        bank(address).bytes.put(bank(address).startInBacking + offset(address), values);
        if (!compared) {
            memory.written(address, values.length);
        }
        noteWritten(address, values);
    }

    void noteWritten(long address, byte[] values) {
        System.arraycopy(values, 0, cells, cell(address), values.length);
        unknown.clear(cell(address), cell(address) + values.length);
    }

    void noteUnknown(Range range) {
        unknown.set(cell(range.address), cell(range.address) + range.sizeBytes);
    }

    void noteCopied(long source, Range destination) {
        BitSet copied = unknown.get(cell(source), cell(source) + destination.sizeBytes);
        int first = cell(destination.address);
        System.arraycopy(cells, cell(source), cells, first, destination.sizeBytes);
        unknown.clear(first, first + destination.sizeBytes);
        copied.stream().forEach(offset -> unknown.set(first + offset));
    }

    /** Returns null if any of the bytes is unknown. */
    byte @Nullable [] read(Range range) {
        int first = cell(range.address);
        return unknown.get(first, first + range.sizeBytes).isEmpty()
                ? Arrays.copyOfRange(cells, first, first + range.sizeBytes)
                : null;
    }

    /** Acquires a range, and returns the address of a known byte that is wrong there, or -1. */
    long acquireAndCompare(Range range) {
        memory.acquire(range.address, range.sizeBytes);
        Bank bank = bank(range.address);
        for (long address = range.address; address < range.address + range.sizeBytes; address++) {
            if (!unknown.get(cell(address))
                    && bank.bytes.get(bank.startInBacking + offset(address)) != cells[cell(address)]) {
                return address;
            }
        }
        return -1;
    }

    boolean overlap(Range one, Range other) {
        return cell(one.address) < cell(other.address) + other.sizeBytes
                && cell(other.address) < cell(one.address) + one.sizeBytes;
    }

    private Bank bank(long address) {
        return banks.get(View.at(address));
    }

    private int cell(long address) {
        return bank(address).firstCell + offset(address);
    }

    private static int offset(long address) {
        return (int) (address & 0xF_FFFF);
    }
}
