package dev.drawbridge.memory.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.WriteTracking;
import java.time.Duration;
import java.util.BitSet;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class OwnershipTest {
    private static final long BASE = 0x8000_0000_0000_0000L - 0x1000;
    private static final int SIZE = Leaves.LEAF_BYTES + 8192;

    @Property(tries = 60, seed = "5")
    void theNewestWriterOwnsEachByteUnderEveryAlias(@ForAll WriteTracking tracking, @ForAll Random random) {
        AddressSpace space = new AddressSpace(Duration.ZERO);
        FakeClient client = FakeClient.attachedTo(space);
        Backing backing = Backing.of(new byte[SIZE], tracking);
        space.map(BASE, backing);
        space.map(0, backing);
        BitSet gpuOwned = new BitSet();
        for (int step = 0; step < 200; step++) {
            int start = SIZE - 1 - random.nextInt(16_000);
            int bytes = Math.min(SIZE - start, 1 + random.nextInt(1 << random.nextInt(13)));
            long address = (random.nextBoolean() ? BASE : 0) + start;
            assertThat(space.isGpuOwned(address, bytes))
                    .isEqualTo(!gpuOwned.get(start, start + bytes).isEmpty());
            int choice = random.nextInt(3);
            switch (choice) {
                case 0 -> client.gpuWrite(address, bytes, 1);
                case 1 -> space.written(address, bytes);
                default -> space.acquire(address, bytes);
            }
            gpuOwned.set(start, start + bytes, choice == 0);
            assertThat(space.isGpuOwned(address, bytes)).isEqualTo(choice == 0);
        }
    }

    @Test
    void aReportCountsEvenWhereNothingWasCollected() {
        AddressSpace space = new AddressSpace(Duration.ZERO);
        HostMemory backing = (HostMemory) Backing.of(new byte[64]);
        space.map(0, backing);
        backing.ownership().add(0, 64);

        space.written(8, 8);

        assertThat(space.isGpuOwned(8, 8)).isFalse();
        assertThat(space.isGpuOwned(8, 9)).isTrue();
    }

    @Test
    void queriesSpanMappingsAndIgnoreHoles() {
        AddressSpace space = new AddressSpace(Duration.ZERO);
        FakeClient client = FakeClient.attachedTo(space);
        space.map(0x100, Backing.of(new byte[16]));
        space.map(-17, Backing.of(new byte[16]));
        client.gpuWrite(0x10F, 1, 1);
        client.gpuWrite(-2, 1, 1);

        assertThat(space.isGpuOwned(0, 0x10F)).isFalse();
        assertThat(space.isGpuOwned(0, 0x1000)).isTrue();
        assertThat(space.isGpuOwned(-64, 64)).isTrue();
        assertThat(space.isGpuOwned(0x10F, 0)).isFalse();
        space.written(0, Long.MAX_VALUE);
        space.written(-4, 4);
        assertThat(space.isGpuOwned(0, 0x1000)).isFalse();
        assertThat(space.isGpuOwned(-64, 64)).isFalse();
    }

    @Test
    void acquireLeavesTheClientAloneWhereTheGpuOwnsNothing() {
        AddressSpace space = new AddressSpace(Duration.ZERO);
        FakeClient client = FakeClient.attachedTo(space);
        space.map(0, Backing.of(new byte[64]));
        client.gpuWrite(32, 4, 1);

        space.acquire(0, 32);
        space.acquire(30, 4);

        assertThat(client.calls).containsExactly("acquire 30..34");
    }
}
