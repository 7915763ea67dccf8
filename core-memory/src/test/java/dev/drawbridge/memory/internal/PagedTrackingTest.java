package dev.drawbridge.memory.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.lwjgl.system.linux.MMAN.MAP_ANONYMOUS;
import static org.lwjgl.system.linux.MMAN.MAP_FIXED;
import static org.lwjgl.system.linux.MMAN.MAP_PRIVATE;
import static org.lwjgl.system.linux.MMAN.PROT_READ;
import static org.lwjgl.system.linux.MMAN.PROT_WRITE;

import dev.drawbridge.memory.WriteTracking;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.system.linux.MMAN;

@EnabledOnOs(OS.LINUX)
class PagedTrackingTest {
    private static final int PAGE = MemoryUtil.PAGE_SIZE;
    private static final int SIZE = 600 * PAGE;

    private final AddressSpace space = new AddressSpace(Duration.ofSeconds(1));
    private final FakeClient client = FakeClient.attachedTo(space);
    private final long address = mapPages(0, 0);
    private final ByteBuffer ram = MemoryUtil.memByteBuffer(address, SIZE);
    private HostMemory backing = HostMemory.of(ram, WriteTracking.PAGED);

    @AfterEach
    void release() {
        space.detach(client);
        MMAN.munmap(null, ram);
    }

    private static long mapPages(long at, int flags) {
        return MMAN.mmap(null, at, SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
    }

    private void start() {
        space.comparisons().configure(true, true, 1);
        space.map(0, backing);
        collect(0, (int) backing.sizeBytes());
    }

    private void startScanning() {
        start();
        assumeTrue(space.comparisons().pageScans() > 0, "this kernel cannot scan pages");
    }

    @Test
    void onlyWrittenPagesAreComparedAndOnlyChangedBytesFound() {
        startScanning();
        BitSet changed = new BitSet();
        // More regions than one scan returns.
        for (int page = 0; page < 600; page += 2) {
            ram.put(page * PAGE + page, (byte) 1);
            changed.set(page * PAGE + page);
        }
        ram.put(PAGE, (byte) 0);
        long before = space.comparisons().comparedBytes();

        assertThat(collect(0, SIZE)).isEqualTo(changed);
        assertThat(collect(0, SIZE).isEmpty()).isTrue();
        assertThat(space.comparisons().comparedBytes() - before).isEqualTo(301L * PAGE);
    }

    /** Heap memory takes the plain comparison, and an unaligned backing does in its first and last page. */
    @ParameterizedTest
    @EnumSource
    void commandsGetEveryStore(Memories kind) {
        int size = 5 * PAGE;
        Memories.Ram other = kind.create(size, WriteTracking.PAGED);
        backing = other.backing();
        start();
        Random random = new Random(1);
        for (int step = 0; step < 500; step++) {
            other.store(random.nextInt(size), (byte) step);
            int start = random.nextInt(size);
            int bytes = 1 + random.nextInt(size - start);
            collect(start, start + bytes);

            ByteBuffer copy = ByteBuffer.allocate(bytes);
            backing.copyOut(start, copy, 0, bytes);
            for (int at = 0; at < bytes; at++) {
                if (copy.get(at) != other.load(start + at)) {
                    throw new AssertionError("step %d missed the store to %d".formatted(step, start + at));
                }
            }
        }
    }

    @Test
    void pagesThatAreMappedAnewAreStillTracked() {
        startScanning();
        ram.put(7, (byte) 1);
        collect(0, SIZE);
        assertThat(mapPages(address, MAP_FIXED)).isEqualTo(address);

        assertThat(collect(0, SIZE).stream()).containsExactly(7);
        long scans = space.comparisons().pageScans();
        ram.put(9, (byte) 1);
        assertThat(collect(0, SIZE).stream()).containsExactly(9);
        assertThat(space.comparisons().pageScans()).isGreaterThan(scans);
    }

    @Test
    void doubtedBytesAreComparedThoughTheirPageIsClean() {
        startScanning();
        long before = space.comparisons().comparedBytes();
        Objects.requireNonNull(backing.compared()).doubt(7, 17);
        collect(0, SIZE);

        assertThat(space.comparisons().comparedBytes() - before).isEqualTo(10);
    }

    @Test
    void memoryThatAnotherWatchesIsCompared() {
        PageScanner other = new PageScanner(address, SIZE);
        assumeTrue(other.scan(0, SIZE, (start, end) -> {}), "this kernel cannot scan pages");
        start();
        ram.put(7, (byte) 1);
        BitSet found = collect(0, SIZE);
        other.stop();

        assertThat(found.stream()).containsExactly(7);
        assertThat(space.comparisons().pageScans()).isZero();
    }

    @Test
    void closingTheDeviceClosesItsFiles() {
        long before = openScanners();
        startScanning();
        assertThat(openScanners()).isEqualTo(before + 2);
        space.detach(client);
        assertThat(openScanners()).isEqualTo(before);
    }

    private static long openScanners() {
        return Arrays.stream(Objects.requireNonNull(new File("/proc/self/fd").listFiles()))
                .filter(file -> {
                    try {
                        return Files.readSymbolicLink(file.toPath()).toString().matches(".*(userfaultfd|pagemap).*");
                    } catch (IOException closedMeanwhile) {
                        return false;
                    }
                })
                .count();
    }

    private BitSet collect(int start, int end) {
        BitSet found = new BitSet();
        space.beginCommand();
        Objects.requireNonNull(backing.compared()).collect(start, end, (from, to) -> found.set((int) from, (int) to));
        return found;
    }
}
