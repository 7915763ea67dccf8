package dev.drawbridge.memory.internal;

import static dev.drawbridge.memory.internal.Leaves.LEAF_BYTES;
import static dev.drawbridge.memory.internal.Leaves.PAGE_BYTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.CpuHooks;
import dev.drawbridge.memory.GuestMemory;
import java.time.Duration;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HooksTest {
    private static final int SIZE = LEAF_BYTES + 2 * PAGE_BYTES + 100;

    private final AddressSpace space = new AddressSpace(Duration.ofSeconds(1));
    private final FakeClient client = FakeClient.attachedTo(space);
    private final byte[] ram = new byte[SIZE];
    private final HostMemory backing = (HostMemory) Backing.of(ram);
    private final AtomicInteger fences = new AtomicInteger();

    HooksTest() {
        space.map(0, backing);
    }

    private CpuHooks hooks() {
        return space.hooks(backing, new RemoteFence(fences::incrementAndGet, PAGE_BYTES));
    }

    @Property(tries = 60, seed = "5")
    void collectsExactlyWhatWasStored(@ForAll Random random) {
        CpuHooks hooks = hooks();
        collect(0, SIZE);
        BitSet uncollected = new BitSet();
        for (int step = 0; step < 200; step++) {
            int start = SIZE - random.nextInt(14_000);
            int bytes = Math.min(SIZE - start, random.nextBoolean() ? 1 << random.nextInt(5) : random.nextInt(5000));
            if (random.nextInt(4) > 0) {
                hooks.afterStore(start, bytes);
                uncollected.set(start, start + bytes);
            } else {
                BitSet found = collect(start, start + bytes);
                uncollected.xor(found);
                assertThat(uncollected.intersects(found)).as("invented a write").isFalse();
                assertThat(uncollected.get(start, start + bytes).isEmpty())
                        .as("found all")
                        .isTrue();
            }
        }
        assertThat(collect(0, SIZE)).isEqualTo(uncollected);
    }

    @Test
    void onlyPagesInUseAreWatchedAndOnlyNewOnesCostAFence() {
        CpuHooks hooks = hooks();
        collect(PAGE_BYTES + 1, 2 * PAGE_BYTES + 1);
        collect(PAGE_BYTES, 3 * PAGE_BYTES);
        hooks.afterStore(0, 4);

        assertThat(pagesSet(hooks.storeTable()).stream()).containsExactly(1, 2);
        assertThat(fences).hasValue(1);
        assertThat(collect(0, PAGE_BYTES).isEmpty()).isTrue();
    }

    @Test
    void aLoadAcquiresOnlyWhatTheGpuWroteLast() {
        CpuHooks hooks = hooks();
        client.gpuWrite(PAGE_BYTES, 8, 1);
        assertThat(pagesSet(hooks.loadTable()).stream()).containsExactly(1);

        ram[PAGE_BYTES + 4] = 5;
        hooks.afterStore(PAGE_BYTES + 4, 1);
        hooks.beforeLoad(PAGE_BYTES + 4, 1);
        hooks.beforeLoad(PAGE_BYTES + 8, 4);
        hooks.beforeLoad(0, 4);
        assertThat(client.calls).isEmpty();

        hooks.beforeLoad(PAGE_BYTES - 2, 4);
        assertThat(ram[PAGE_BYTES + 1]).isEqualTo(FakeClient.GPU_BYTE);
        hooks.beforeLoad(PAGE_BYTES, 8);
        assertThat(ram[PAGE_BYTES + 4]).isEqualTo((byte) 5);
        assertThat(pagesSet(hooks.loadTable()).isEmpty()).isTrue();
    }

    @Test
    void hooksThatComeLateKnowWhatIsInUse() {
        collect(0, 4);
        client.gpuWrite(LEAF_BYTES, 4, 1);
        CpuHooks hooks = hooks();
        hooks.afterStore(2, 1);
        hooks.beforeLoad(LEAF_BYTES, 1);

        assertThat(backing.reports().hasReports(2, 3)).isTrue();
        assertThat(hooks.storeTable()[LEAF_BYTES / PAGE_BYTES]).isNotZero();
        assertThat(ram[LEAF_BYTES]).isEqualTo(FakeClient.GPU_BYTE);
        assertThat(space.hooks(backing)).isSameAs(hooks);
    }

    @Test
    void anotherDeviceInheritsNoStores() {
        CpuHooks hooks = hooks();
        client.gpuWrite(0, 4, 1);
        hooks.afterStore(8, 4);
        space.detach(client);

        assertThat(pagesSet(hooks.loadTable()).isEmpty()).isTrue();
        assertThat(collect(0, SIZE).isEmpty()).isTrue();
    }

    @Test
    void badInputIsNamed() {
        CpuHooks hooks = hooks();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> hooks.afterStore(SIZE - 2, PAGE_BYTES))
                .withMessageContainingAll("afterStore", "0x42062", "0x42064 bytes");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> hooks.beforeLoad(0x8000_0000, 4))
                .withMessageContainingAll("beforeLoad", "0xffffffff80000000");
        assertThatIllegalArgumentException().isThrownBy(() -> hooks.afterStore(1L << 44, 4));
        assertThatIllegalArgumentException().isThrownBy(() -> hooks.afterStore(8, -4));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> space.hooks(FakeImporter.imaginaryMemory(1L << 40, 1L << 37)))
                .withMessageContaining("limit");

        space.unmap(0, SIZE);
        GuestMemory other = GuestMemory.create();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> other.map(0, backing))
                .withMessageContaining("hooks");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> other.hooks(backing))
                .withMessageContaining("another");
    }

    /** Real threads and fences: a copy that follows only the reports ends up equal, whenever each page is first used. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void noStoreIsLostToAClientOnAnotherThread(boolean bySafepoint) {
        int[] words = new int[1 << 20];
        HostMemory shared = (HostMemory) Backing.of(words);
        CpuHooks hooks = space.hooks(shared, bySafepoint ? RemoteFence.SAFEPOINT : RemoteFence.cheapest());
        int[] copy = new int[words.length];
        WriteSink upload = (start, end) -> {
            int first = (int) start / 4;
            System.arraycopy(words, first, copy, first, (int) (end + 3) / 4 - first);
        };
        AtomicInteger page = new AtomicInteger();
        int pages = words.length * 4 / PAGE_BYTES;
        CompletableFuture<Void> cpu = CompletableFuture.runAsync(() -> {
            for (int value = 1, now = 0; now < pages; value++, now = page.get()) {
                int index = now * 1024 + (value * 17 & 1023);
                words[index] = value;
                hooks.afterStore(4L * index, 4);
            }
        });
        for (long start = 0; page.get() < pages; start += PAGE_BYTES, page.incrementAndGet()) {
            shared.reports().collect(start, start + PAGE_BYTES, upload);
            upload.written(start, start + PAGE_BYTES);
            shared.reports().collect(start, start + PAGE_BYTES, upload);
        }
        cpu.join();
        shared.reports().collect(0, shared.sizeBytes(), upload);

        assertThat(Arrays.mismatch(copy, words)).isEqualTo(-1);
    }

    private BitSet collect(int start, int end) {
        BitSet found = new BitSet();
        backing.reports().collect(start, end, (from, to) -> found.set((int) from, (int) to));
        return found;
    }

    private static BitSet pagesSet(byte[] table) {
        BitSet pages = new BitSet();
        for (int page = 0; page < table.length; page++) {
            pages.set(page, table[page] != 0);
        }
        return pages;
    }
}
