package dev.drawbridge.oracle;

import dev.drawbridge.memory.MappingKind;
import dev.drawbridge.memory.Protection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongPredicate;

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
    private final boolean[] fenced = new boolean[WINDOW_BYTES];
    private final Protection[] protections = new Protection[WINDOW_BYTES];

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
        return cell(address) != UNMAPPED && fenced[index(address)];
    }

    boolean isMapped(Extent extent) {
        return all(extent, address -> cell(address) != UNMAPPED);
    }

    boolean isFree(Extent extent) {
        return all(extent, address -> isInWindow(address) && cell(address) == UNMAPPED);
    }

    boolean allows(Extent extent, boolean write) {
        return all(
                extent,
                address -> cell(address) != UNMAPPED
                        && protections[index(address)] != Protection.NONE
                        && !(write && protections[index(address)] == Protection.READ));
    }

    static boolean all(Extent extent, LongPredicate test) {
        for (int i = 0; i < extent.sizeBytes(); i++) {
            if (!test.test(extent.address() + i)) {
                return false;
            }
        }
        return true;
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
        return cellsOf(new Extent(base, WINDOW_BYTES));
    }

    /** Returns the longest ranges that are mapped throughout, or free throughout. */
    List<Extent> runs(boolean mapped) {
        List<Extent> runs = new ArrayList<>();
        int start = 0;
        for (int i = 0; i <= WINDOW_BYTES; i++) {
            if (i == WINDOW_BYTES || (cellAt[i] != UNMAPPED) != mapped) {
                if (start < i) {
                    runs.add(new Extent(base + start, i - start));
                }
                start = i + 1;
            }
        }
        return runs;
    }

    /** Returns the next address, going round the window, that shows the same cell; the same one if there is no alias. */
    long nextAlias(long address) {
        int cell = cell(address);
        for (int step = 1; cell != UNMAPPED && step < WINDOW_BYTES; step++) {
            int other = (index(address) + step) % WINDOW_BYTES;
            if (cellAt[other] == cell) {
                return base + other;
            }
        }
        return address;
    }

    void map(Extent extent, int ram, int offset, MappingKind kind) {
        int start = index(extent.address());
        for (int i = 0; i < extent.sizeBytes(); i++) {
            cellAt[start + i] = firstCells[ram] + offset + i;
        }
        Arrays.fill(fenced, start, start + extent.sizeBytes(), kind == MappingKind.FENCED);
        protect(extent, Protection.READ_WRITE);
    }

    void unmap(Extent extent) {
        Arrays.fill(cellAt, index(extent.address()), index(extent.address()) + extent.sizeBytes(), UNMAPPED);
    }

    void protect(Extent extent, Protection protection) {
        Arrays.fill(protections, index(extent.address()), index(extent.address()) + extent.sizeBytes(), protection);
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

    private int index(long address) {
        return (int) (address - base);
    }
}
