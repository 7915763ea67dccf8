package dev.drawbridge.coherence;

import dev.drawbridge.memory.internal.Range;
import it.unimi.dsi.fastutil.HashCommon;
import org.jspecify.annotations.Nullable;

/**
 * Says where an import pays on a GPU with memory of its own. Making and freeing one takes as long as copying megabytes, so a
 * block of a mapping is copied until that has cost as much. One large binding gets there at once, bytes that are rewritten
 * again and again in time, and bytes that stay as they are or soon lose their mapping never.
 *
 * <p>Blocks share entries, since starting a count again costs only time.
 */
final class ImportToll {
    private static final int BLOCK_SHIFT = 21;
    private static final int ENTRIES = 1024;

    private final long thresholdBytes;
    private final @Nullable Range[] mappings = new Range[ENTRIES];
    private final long[] blocks = new long[ENTRIES];
    private final long[] copiedBytes = new long[ENTRIES];

    ImportToll(long thresholdBytes) {
        this.thresholdBytes = thresholdBytes;
    }

    /** Counts bytes that would have to be copied, and says whether they had better be imported. */
    boolean pay(Range mapping, long address, long bytes) {
        long block = address >>> BLOCK_SHIFT;
        int entry = (int) HashCommon.mix(block + HashCommon.mix(mapping.address())) & (ENTRIES - 1);
        if (!mapping.equals(mappings[entry]) || blocks[entry] != block) {
            mappings[entry] = mapping;
            blocks[entry] = block;
            copiedBytes[entry] = 0;
        }
        copiedBytes[entry] += bytes;
        if (copiedBytes[entry] < thresholdBytes) {
            return false;
        }
        // An import that is evicted or refused has to be paid for again.
        copiedBytes[entry] = 0;
        return true;
    }
}
