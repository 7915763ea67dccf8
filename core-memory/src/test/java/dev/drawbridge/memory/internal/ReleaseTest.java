package dev.drawbridge.memory.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.HostBlock;
import dev.drawbridge.memory.MappingKind;
import dev.drawbridge.memory.Protection;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class ReleaseTest {
    private static final byte GPU = FakeClient.GPU_BYTE;

    private final AddressSpace space = new AddressSpace(Duration.ofMillis(20));
    private final FakeClient client = FakeClient.attachedTo(space);
    private final byte[] ram = new byte[8];
    private final HostMemory backing = (HostMemory) Backing.of(ram);

    @BeforeEach
    void mapRam() {
        space.map(0x100, backing);
    }

    @Test
    void unmapWritesBackAllButWhatTheCpuWroteLater() {
        client.gpuWrite(0x102, 4, 7);
        ram[3] = 1;
        space.written(0x103, 1);

        space.unmap(0x100, 8);

        assertThat(ram).containsExactly(0, 0, GPU, 1, GPU, GPU, 0, 0);
        assertThat(client.calls).containsExactly("quiesce 0x100+8 ticket 7", "acquire 0..8", "forget 0..8", "gone");
    }

    @Test
    void bytesThatAnAliasStillShowsStayWithTheGpu() {
        space.map(0x200, backing, 2, 4, MappingKind.ORDERED);
        client.gpuWrite(0x100, 8, 1);

        space.unmap(0x100, 8);

        assertThat(ram).containsExactly(GPU, GPU, 0, 0, 0, 0, GPU, GPU);
        assertThat(space.isGpuOwned(0x200, 4)).isTrue();
        assertThat(client.calls).doesNotContain("gone");
    }

    @Test
    void piecesInheritPinsEvenThoseSetJustAfterTheCut() {
        Range whole = space.lease().find(0x100);
        space.detach(client);
        FakeClient late = new FakeClient(space) {
            @Override
            public synchronized long quiesce(List<Range> replaced, long address, long bytes) {
                if (calls.isEmpty()) {
                    whole.pin(5); // As a command would that held the lock, and the old lease, during the cut.
                }
                return super.quiesce(replaced, address, bytes);
            }
        };
        space.attach(late);

        space.protect(0x102, 4, Protection.READ);
        space.unmap(0x103, 1);
        space.unmap(0x104, 1);

        assertThat(late.calls).contains("quiesce 0x103+1 ticket 5", "quiesce 0x104+1 ticket 5");
    }

    @Test
    void aPieceDoesNotWaitForItsSiblings() {
        space.protect(0x104, 4, Protection.READ);
        client.gpuWrite(0x100, 1, 9);

        space.unmap(0x104, 4);

        assertThat(client.calls).contains("quiesce 0x104+4 ticket 0");
    }

    @Test
    void aTimeOutSaysNotToFreeAndTheReleaseStillFinishes() {
        client.completeUpTo(0);
        client.gpuWrite(0x100, 1, 1);

        assertThatIllegalStateException()
                .isThrownBy(() -> space.unmap(0x100, 8))
                .withMessageContainingAll("unmap [0x100, 0x108)", "20 ms", "must not be freed yet");
        assertThat(space.lease().find(0x100)).isNull();
        assertThat(backing.isMapped()).isTrue();

        client.completeUpTo(1);
        awaitEarlierReleases();
        assertThat(ram[0]).isEqualTo(GPU);
        assertThat(backing.isMapped()).isFalse();
    }

    @Test
    void anAsyncUnmapFreesTheAddressesAtOnceAndTheMemoryLater() {
        client.completeUpTo(0);
        client.gpuWrite(0x100, 1, 1);

        CompletableFuture<Void> released = space.unmapAsync(0x100, 8);
        space.map(0x100, Backing.of(new byte[8]));

        assertThat(released).isNotDone();
        client.completeUpTo(1);
        released.join();
        assertThat(ram[0]).isEqualTo(GPU);
    }

    @Test
    void reportsAndQueriesFollowAnAddressToItsNewMappingAtOnce() {
        client.completeUpTo(0);
        client.gpuWrite(0x100, 8, 1);
        assertThat(space.isGpuOwned(0x100, 8)).isTrue();
        CompletableFuture<Void> released = space.unmapAsync(0x100, 8);
        space.map(0x100, Backing.of(new byte[8]));

        space.written(0x100, 4);
        assertThat(space.isGpuOwned(0x100, 8)).isFalse();

        client.completeUpTo(1);
        released.join();
        assertThat(ram).containsOnly(GPU);
    }

    @Test
    void cancellingTheFutureDoesNotCancelTheRelease() {
        client.completeUpTo(0);
        client.gpuWrite(0x100, 8, 1);
        CompletableFuture<Void> first = space.unmapAsync(0x100, 4);

        space.unmapAsync(0x104, 4).cancel(true);
        client.completeUpTo(1);
        awaitEarlierReleases();

        assertThat(first).isCompleted();
        assertThat(ram).containsOnly(GPU);
    }

    @Test
    void writesThroughANewMappingSurviveTheOldOnesRelease() {
        client.completeUpTo(0);
        client.gpuWrite(0x100, 1, 1);
        CompletableFuture<Void> released = space.unmapAsync(0x100, 8);
        space.map(0x200, backing);
        client.gpuWrite(0x204, 1, 2);

        client.completeUpTo(2);
        released.join();
        space.acquire(0x200, 8);

        assertThat(ram).containsExactly(GPU, 0, 0, 0, GPU, 0, 0, 0);
        assertThat(client.calls).doesNotContain("gone", "mapped again");
    }

    @Test
    void renewingAndClosingDiscardGpuWrites() {
        HostBlock block = space.allocate(4);
        client.gpuWrite(block.address(), 4, 1);
        client.gpuWrite(0x100, 8, 1);

        space.renew(0x100, 4);
        block.close();
        block.close();
        awaitEarlierReleases();
        space.acquire(0x100, 8);

        assertThat(ram).containsExactly(0, 0, 0, 0, GPU, GPU, GPU, GPU);
        assertThat(block.bytes().getInt(0)).isZero();
        assertThat(space.lease().find(block.address())).isNull();
    }

    @Test
    void aClientThatThrowsLeavesNothingHalfReleased() {
        space.detach(client);
        space.attach(new FakeClient(space) {
            @Override
            public synchronized boolean awaitRelease(long ticket, long timeoutNanos) {
                throw new IllegalStateException("device lost");
            }
        });

        assertThatThrownBy(() -> space.unmap(0x100, 4)).hasMessage("device lost");
        assertThatThrownBy(space.unmapAsync(0x104, 4)::join).hasRootCauseMessage("device lost");
        assertThat(backing.isMapped()).isFalse();
    }

    @Test
    void theNextClientStartsAfresh() {
        client.completeUpTo(0);
        client.gpuWrite(0x100, 8, 9);
        backing.setClientState("cache");
        CompletableFuture<Void> released = space.unmapAsync(0x104, 4);
        assertThatIllegalStateException().isThrownBy(() -> FakeClient.attachedTo(space));

        space.detach(client);
        FakeClient.attachedTo(space);
        released.join();

        assertThat(space.lease().find(0x100).lastUse()).isZero();
        assertThat(space.isGpuOwned(0x100, 4)).isFalse();
        assertThat(backing.clientState()).isNull();
    }

    @Test
    void anUnmappedBufferIsCollectedWithNoRefresh() throws InterruptedException {
        ImportTable<FakeImporter.Handle> table = new ImportTable<>(new FakeImporter(), 1 << 20, 1 << 30, true);
        WeakReference<Backing> unmapped = mapImportAndUnmap(table);

        for (int attempt = 0; attempt < 100 && unmapped.get() != null; attempt++) {
            System.gc();
            Thread.sleep(10);
        }

        assertThat(unmapped.get()).isNull();
        assertThat(table.refreshes()).isOne();
        assertThat(table.liveImports()).isOne();
    }

    /** The backing is the library's only way to the buffer. */
    private WeakReference<Backing> mapImportAndUnmap(ImportTable<FakeImporter.Handle> table) {
        Backing buffer = Backing.of(ByteBuffer.allocateDirect(0x4000));
        space.map(0x10000, buffer, 0, 0x4000, MappingKind.FENCED);
        table.refresh(space.lease());
        assertThat(table.use(0x12000, 4, 1)).isNotNull();
        space.unmap(0x10000, 0x1000);
        space.unmap(0x11000, 0x3000);
        return new WeakReference<>(buffer);
    }

    /** Background releases run in order. */
    private void awaitEarlierReleases() {
        space.map(0x9000, Backing.of(new byte[1]));
        space.unmapAsync(0x9000, 1).join();
    }
}
