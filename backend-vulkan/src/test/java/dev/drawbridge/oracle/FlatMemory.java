package dev.drawbridge.oracle;

import dev.drawbridge.memory.MappingKind;
import dev.drawbridge.memory.Protection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Guest memory with nothing clever in it. All backings lie end to end in one array of <em>cells</em>, and a table gives
 * the cell, the kind and the protection of each guest address in a small window.
 */
final class FlatMemory {
    static final int PAGE_BYTES = 4096;
    static final int WINDOW_BYTES = 8 * PAGE_BYTES;
    static final int UNMAPPED = -1;

    final byte[] cells;

    private final long base;
    private final int[] firstCells;
    private final int[] cellAt = new int[WINDOW_BYTES];
    private final BitSet mapped = new BitSet();
    private final BitSet fenced = new BitSet();
    private final BitSet readable = new BitSet();
    private final BitSet writable = new BitSet();

    /** For each mapping ever made, its place in the window less its first cell. */
    private final List<Integer> shifts = new ArrayList<>();

    FlatMemory(long base, List<Ram> rams) {
        this.base = base;
        firstCells = new int[rams.size() + 1];
        for (int i = 0; i < rams.size(); i++) {
            firstCells[i + 1] = firstCells[i] + rams.get(i).sizeBytes();
        }
        cells = new byte[firstCells[rams.size()]];
        new SplittableRandom(cells.length).nextBytes(cells);
        Arrays.fill(cellAt, UNMAPPED);
    }

    int firstCell(int ram) {
        return firstCells[ram];
    }

    int ramOf(int cell) {
        int ram = 0;
        while (cell >= firstCells[ram + 1]) {
            ram++;
        }
        return ram;
    }

    int cell(long address) {
        return isInWindow(address) ? cellAt[index(address)] : UNMAPPED;
    }

    boolean isFenced(long address) {
        return isInWindow(address) && fenced.get(index(address));
    }

    boolean isFenced(Extent extent) {
        return covers(fenced, extent);
    }

    boolean isMapped(Extent extent) {
        return covers(mapped, extent);
    }

    boolean isFree(Extent extent) {
        return mapped.get(start(extent), end(extent)).isEmpty();
    }

    boolean allows(Extent extent, boolean write) {
        return covers(write ? writable : readable, extent);
    }

    private boolean covers(BitSet addresses, Extent extent) {
        return extent.sizeBytes() == 0
                || (isInWindow(extent.address())
                        && addresses.nextClearBit(start(extent)) - start(extent) >= extent.sizeBytes());
    }

    /** Returns the cells behind the mapped bytes of a range. */
    BitSet cellsOf(Extent extent) {
        BitSet found = new BitSet(cells.length);
        for (int i = 0; i < extent.sizeBytes(); i++) {
            int cell = cell(extent.address() + i);
            if (cell != UNMAPPED) {
                found.set(cell);
            }
        }
        return found;
    }

    BitSet mappedCells() {
        BitSet found = new BitSet(cells.length);
        for (int start = mapped.nextSetBit(0); start >= 0; ) {
            int end = start + 1;
            while (end < WINDOW_BYTES && cellAt[end] == cellAt[end - 1] + 1) {
                end++;
            }
            found.set(cellAt[start], cellAt[start] + end - start);
            start = mapped.nextSetBit(end);
        }
        return found;
    }

    /** Returns the longest ranges that are mapped throughout, or free throughout. */
    List<Extent> runs(boolean wantsMapped) {
        BitSet wanted = (BitSet) mapped.clone();
        wanted.flip(0, wantsMapped ? 0 : WINDOW_BYTES);
        List<Extent> runs = new ArrayList<>();
        for (int start = wanted.nextSetBit(0); start >= 0; start = wanted.nextSetBit(wanted.nextClearBit(start))) {
            runs.add(new Extent(base + start, wanted.nextClearBit(start) - start));
        }
        return runs;
    }

    /** Returns every address that shows the same cell as this one, itself included. */
    List<Long> aliases(long address) {
        int cell = cell(address);
        return cell == UNMAPPED
                ? List.of(address)
                : shifts.stream()
                        .map(shift -> base + shift + cell)
                        .filter(other -> cell(other) == cell)
                        .toList();
    }

    void map(Extent extent, int ram, int offset, MappingKind kind) {
        int shift = start(extent) - (firstCells[ram] + offset);
        for (int i = start(extent), end = end(extent); i < end; i++) {
            cellAt[i] = i - shift;
        }
        shifts.add(shift);
        mapped.set(start(extent), end(extent));
        fenced.set(start(extent), end(extent), kind == MappingKind.FENCED);
        protect(extent, Protection.READ_WRITE);
    }

    void unmap(Extent extent) {
        Arrays.fill(cellAt, start(extent), end(extent), UNMAPPED);
        List.of(mapped, fenced, readable, writable).forEach(addresses -> addresses.clear(start(extent), end(extent)));
    }

    void protect(Extent extent, Protection protection) {
        readable.set(start(extent), end(extent), protection != Protection.NONE);
        writable.set(start(extent), end(extent), protection == Protection.READ_WRITE);
    }

    /** Stores to the mapped bytes of a range. */
    void store(long address, Data data) {
        for (int i = 0; i < data.size(); i++) {
            if (cell(address + i) != UNMAPPED) {
                cells[cell(address + i)] = (byte) data.at(i);
            }
        }
    }

    private boolean isInWindow(long address) {
        return Long.compareUnsigned(address - base, WINDOW_BYTES) < 0;
    }

    private int start(Extent extent) {
        return index(extent.address());
    }

    private int end(Extent extent) {
        return start(extent) + extent.sizeBytes();
    }

    private int index(long address) {
        return (int) (address - base);
    }
}
