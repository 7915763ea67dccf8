package dev.drawbridge.memory.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.memory.MappingKind;
import dev.drawbridge.memory.WriteTracking;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.lwjgl.system.MemoryUtil;

class AllocationTest {
    private static final int ROUNDS = 5000;
    private static final long MIB = 1 << 20;

    @ParameterizedTest
    @EnumSource
    void reportingCollectingAndCopyingAllocateNothing(Memories kind) {
        for (WriteTracking tracking : WriteTracking.values()) {
            Memories.Ram ram = kind.create(1 << 20, tracking);
            HostMemory backing = ram.backing();
            AddressSpace space = new AddressSpace(Duration.ZERO);
            space.comparisons().configure(true, true, 1);
            space.map(0, backing);
            ByteBuffer staging = ByteBuffer.allocateDirect(1024);
            WriteSink sink = backing.ownership()::remove;
            int start = Leaves.LEAF_BYTES - 101;

            assertAllocatesNothing(() -> {
                backing.ownership().add(start, start + 9000);
                ram.store(start, (byte) (ram.load(start) + 1));
                space.written(start, 300);
                space.written(start, 1);
                space.isGpuOwned(start, 400);
                backing.reports().epoch();
                backing.reports().collect(start, start + 700, sink);
                if (backing.isCompared()) {
                    backing.compared().collect(start - 50, start + 700, sink);
                }
                backing.copyOut(start, staging, 1, 700);
                backing.copyIn(start, staging, 1, 700);
                backing.ownership().clear();
            });
            backing.resetTracking();
        }
    }

    @Test
    void hitsFailuresAndRefusalsAllocateNothing() {
        AddressSpace space = new AddressSpace(Duration.ZERO);
        space.map(0, FakeImporter.imaginaryMemory(1L << 32, 4 * MIB), 0, 4 * MIB, MappingKind.FENCED);
        FakeImporter driver = new FakeImporter();
        driver.wrongKind = handle -> handle.offset() == 0;
        ImportTable<FakeImporter.Handle> table = new ImportTable<>(driver, MIB, 2 * MIB, true);
        long[] ticket = {0};

        assertAllocatesNothing(() -> {
            table.refresh(space.lease());
            ticket[0]++;
            for (long address = 0; address < 4 * MIB; address += MIB / 2) {
                table.use(address, 64, ticket[0]);
            }
            table.reap(ticket[0] - 1);
        });

        assertThat(List.of(table.importFailures(), table.importsMade(), table.importRefusals()))
                .containsExactly(1L, 2L, 1L);
    }

    @ParameterizedTest
    @EnumSource
    void aHugeBackingCostsWhatIsUsed(WriteTracking tracking) {
        ByteBuffer real = MemoryUtil.memCalloc((int) MIB);
        long offset = 3L << 30;
        long address = MemoryUtil.memAddress(real) - offset;

        long bytes = allocatedBy(() -> {
            HostMemory huge = HostMemory.ofNative(address, 16L << 30, tracking);
            huge.reports().collect(offset, offset + MIB, (start, end) -> {});
            if (huge.isCompared()) {
                huge.compared().collect(offset, offset + MIB, (start, end) -> {});
            }
            huge.written(0, 16L << 30);
        });

        MemoryUtil.memFree(real);
        assertThat(bytes).isLessThan(2 * MIB);
    }

    /** Less than a byte a round: the JVM may allocate a little once, as it links and compiles. */
    private static void assertAllocatesNothing(Runnable round) {
        Runnable rounds = () -> {
            for (int count = 0; count < ROUNDS; count++) {
                round.run();
            }
        };
        rounds.run();
        assertThat(allocatedBy(rounds)).isLessThan(ROUNDS);
    }

    private static long allocatedBy(Runnable work) {
        com.sun.management.ThreadMXBean threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        work.run();
        return threads.getCurrentThreadAllocatedBytes() - before;
    }
}
