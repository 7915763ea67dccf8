package dev.drawbridge.vulkan.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drawbridge.Format;
import dev.drawbridge.spi.ClearValue;
import dev.drawbridge.spi.device.DeviceBuffer;
import dev.drawbridge.spi.device.DeviceImage;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class BatchTest {
    private final Rig rig = new Rig();

    @AfterEach
    void close() {
        rig.close();
    }

    @Test
    void manyBatchesWaitToBeSubmittedAndRunInOrder() {
        int batches = 50;
        DeviceBuffer chain = rig.buffer(4 * (batches + 1));
        chain.mapped().putInt(0, 7);
        LongStream.range(0, batches)
                .forEach(word -> rig.encode(encoder -> encoder.copy(chain, 4 * word, chain, 4 * word + 4, 4)));
        assertThat(rig.device.completedTicket()).isZero();
        LongStream.rangeClosed(1, batches).forEach(rig.device::submit);
        assertThat(CompletableFuture.supplyAsync(() -> rig.device.await(batches, Long.MAX_VALUE))
                        .join())
                .isTrue();
        assertThat(rig.device.completedTicket()).isEqualTo(batches);
        assertThat(rig.device.await(1, 0)).isTrue();
        assertThat(Rig.wordsOf(chain)).containsOnly(7);
    }

    @Test
    void aBatchThatWasGivenUpIsBegunAgain() {
        DeviceImage image = rig.target(Format.R32_UINT, 1, 1);
        DeviceBuffer words = rig.words(1, 2);
        TestPass pass = new TestPass(1, 1).with(0, Format.R32_UINT, image).clearing(0, ClearValue.COLOR, 5);
        rig.device.begin(1).beginPass(pass);
        rig.device.begin(1).copy(words, 0, words, 4, 4);
        rig.run(encoder -> {
            encoder.beginPass(pass);
            encoder.endPass();
        });
        assertThat(rig.read(image)).containsExactly(5);
        assertThat(Rig.wordsOf(words)).containsExactly(1, 2);
    }

    @Test
    void anImageThatNoCommandUsedMayBeDestroyedAtAnyTime() {
        rig.target(Format.R32_UINT, 1, 1).destroy();
        DeviceImage beingPrepared = rig.target(Format.R32_UINT, 1, 1);
        long ticket = rig.encode(encoder -> {});
        beingPrepared.destroy();
        rig.device.submit(ticket);
        rig.await();
        rig.run(encoder -> {});
        assertThat(rig.takeMessages()).isZero();
    }

    @Test
    void waitingForABatchThatWasNotSubmittedIsRefused() {
        long ticket = rig.encode(encoder -> {});
        assertThatThrownBy(() -> rig.device.await(ticket, Long.MAX_VALUE))
                .hasMessageContaining("batch 1 has not been submitted");
    }

    @Test
    void aDestroyedBufferCannotBeWrittenThroughItsView() {
        DeviceBuffer buffer = rig.buffer(4);
        ByteBuffer view = buffer.mapped();
        buffer.destroy();
        assertThatThrownBy(() -> view.putInt(0, 1)).isInstanceOf(IndexOutOfBoundsException.class);
    }
}
