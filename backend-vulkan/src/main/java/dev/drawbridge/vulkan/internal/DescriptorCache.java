package dev.drawbridge.vulkan.internal;

import static org.lwjgl.system.MemoryUtil.NULL;
import static org.lwjgl.system.MemoryUtil.memPutAddress;
import static org.lwjgl.vulkan.VK10.VK_NULL_HANDLE;
import static org.lwjgl.vulkan.VK10.VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET;
import static org.lwjgl.vulkan.VK10.nvkUpdateDescriptorSets;

import dev.drawbridge.Counter;
import dev.drawbridge.spi.Tally;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.Int2LongMap;
import it.unimi.dsi.fastutil.ints.Int2LongOpenCustomHashMap;
import it.unimi.dsi.fastutil.ints.IntHash;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import org.lwjgl.vulkan.VkWriteDescriptorSet;

/**
 * Finds the descriptor set for what is bound, across batches. When it is full it forgets them all at once.
 *
 * <p>Keys lie one after another in one array, and the map holds their indices. A look-up writes its key behind the last,
 * where it stays if it was new:
 *
 * <pre>
 * | words in this key | set layout | 3 words for each binding ... |
 * </pre>
 */
final class DescriptorCache {
    private static final int HEADER_WORDS = 2;
    private static final int MIN_SETS_PER_POOL = 16;
    private static final int MAX_SETS_PER_POOL = 512;

    /** The map compares keys with index 0, its "null", so an empty key lies there. */
    private static final int FIRST_KEY = 1;

    final DescriptorPools pools;

    private final Gpu gpu;
    private final Tally tally;
    private final int capacity;
    private final long writes;
    private final Int2LongMap sets = new Int2LongOpenCustomHashMap(new KeyContents());
    private long[] keys = new long[1024];
    private int keysEnd = FIRST_KEY;

    DescriptorCache(Gpu gpu, int capacity, Tally tally, Teardown teardown) {
        this.gpu = gpu;
        this.tally = tally;
        this.capacity = capacity;
        pools = new DescriptorPools(gpu, Math.max(MIN_SETS_PER_POOL, Math.min(capacity, MAX_SETS_PER_POOL)), teardown);
        writes = teardown.allocate(Signature.MAX_DESCRIPTORS * VkWriteDescriptorSet.SIZEOF);
    }

    /** The ticket is that of the batch being encoded. */
    long get(Layout layout, BindingTable table, long ticket) {
        writeKey(layout, table);
        long set = sets.get(keysEnd);
        return set != VK_NULL_HANDLE ? set : add(layout, table, ticket);
    }

    private long add(Layout layout, BindingTable table, long ticket) {
        if (sets.size() == capacity) {
            pools.retire(ticket);
            sets.clear();
            keysEnd = FIRST_KEY;
            writeKey(layout, table);
        }
        long set = pools.allocate(layout);
        writeSet(set, layout, table);
        sets.put(keysEnd, set);
        keysEnd += (int) keys[keysEnd];
        tally.count(Counter.DESCRIPTOR_SETS);
        return set;
    }

    private void writeKey(Layout layout, BindingTable table) {
        int words = HEADER_WORDS + layout.bindings.length * BindingTable.KEY_WORDS;
        keys = LongArrays.grow(keys, keysEnd + words);
        keys[keysEnd] = words;
        keys[keysEnd + 1] = layout.setLayout;
        int index = keysEnd + HEADER_WORDS;
        for (Layout.Binding binding : layout.bindings) {
            table.copyKey(binding.place(), keys, index);
            index += BindingTable.KEY_WORDS;
        }
    }

    private void writeSet(long set, Layout layout, BindingTable table) {
        long write = writes;
        for (Layout.Binding binding : layout.bindings) {
            boolean isBuffer = binding.place() < Layout.TEXTURES;
            long info = table.info(binding.place());
            VkWriteDescriptorSet.nsType(write, VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET);
            VkWriteDescriptorSet.ndstSet(write, set);
            VkWriteDescriptorSet.ndstBinding(write, binding.number());
            VkWriteDescriptorSet.ndescriptorCount(write, 1);
            VkWriteDescriptorSet.ndescriptorType(write, binding.type());
            memPutAddress(write + VkWriteDescriptorSet.PBUFFERINFO, isBuffer ? info : NULL);
            memPutAddress(write + VkWriteDescriptorSet.PIMAGEINFO, isBuffer ? NULL : info);
            write += VkWriteDescriptorSet.SIZEOF;
        }
        nvkUpdateDescriptorSets(gpu.device, layout.bindings.length, writes, 0, NULL);
    }

    private final class KeyContents implements IntHash.Strategy {
        @Override
        public int hashCode(int key) {
            long hash = 0;
            for (int index = key; index < end(key); index++) {
                hash = hash * 0x9E3779B97F4A7C15L + keys[index];
            }
            return Long.hashCode(HashCommon.mix(hash));
        }

        @Override
        public boolean equals(int a, int b) {
            return Arrays.equals(keys, a, end(a), keys, b, end(b));
        }

        private int end(int key) {
            return key + (int) keys[key];
        }
    }
}
