package dev.drawbridge.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Counter;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.MappingKind;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where the GPU has memory of its own, fenced bytes are imported only where that pays, and move there once they are reread. */
class RereadTest {
    private static final long FENCED = 0x1000_0000L;
    private static final int PAGE_BYTES = 16 << 10;

    private final ByteBuffer page =
            ByteBuffer.allocateDirect(2 * PAGE_BYTES).alignedSlice(PAGE_BYTES).order(ByteOrder.LITTLE_ENDIAN);

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void onlyWhatIsReadAgainUnchangedIsCopied(boolean mirrors) {
        try (Guest guest = new Guest(Options.DEFAULTS
                .with(Option.ASSUME_DISCRETE, true)
                .with(Option.IMPORT_THRESHOLD_BYTES, 0)
                .with(Option.MIRROR_REREADS, mirrors))) {
            guest.memory.map(FENCED, Backing.of(page), 0, PAGE_BYTES, MappingKind.FENCED);
            guest.usePoints("value");
            for (int value = 1; value <= 3; value++) {
                store(guest, value);
                assertThat(drawn(guest)).isEqualTo(value);
            }
            assertThat(guest.count(Counter.IN_PLACE_ACCESSES)).isEqualTo(3);
            assertThat(guest.count(Counter.MIRRORED_REREADS)).isZero();

            for (int again = 0; again < 3; again++) {
                assertThat(drawn(guest)).isEqualTo(3);
            }
            assertThat(guest.count(Counter.IN_PLACE_ACCESSES)).isEqualTo(mirrors ? 3 : 6);
            assertThat(guest.count(Counter.MIRRORED_REREADS)).isEqualTo(mirrors ? 1 : 0);

            store(guest, 4);
            assertThat(drawn(guest)).isEqualTo(4);
            guest.recorder.fill(FENCED + 4, 4, 5);
            assertThat(drawn(guest)).isEqualTo(5);
            assertThat(drawn(guest)).isEqualTo(5);
        }
    }

    @Test
    void aDiscreteGpuImportsOnlyWhatKeepsBeingRewritten() {
        try (Guest guest = discrete(10 * Guest.POINT_BYTES)) {
            guest.memory.map(FENCED, Backing.of(page), 0, PAGE_BYTES, MappingKind.FENCED);
            store(guest, 1);
            for (int again = 0; again < 20; again++) {
                assertThat(drawn(guest)).isOne();
            }
            for (int value = 2; value < 10; value++) {
                store(guest, value);
                assertThat(drawn(guest)).isEqualTo(value);
            }
            assertThat(guest.count(Counter.LIVE_IMPORTS)).isZero();
            assertThat(guest.count(Counter.DEFERRED_IMPORTS)).isEqualTo(9);

            for (int value = 10; value < 13; value++) {
                store(guest, value);
                assertThat(drawn(guest)).isEqualTo(value);
            }
            assertThat(guest.count(Counter.LIVE_IMPORTS)).isOne();
            assertThat(guest.count(Counter.IN_PLACE_ACCESSES)).isEqualTo(3);
        }
    }

    @Test
    void aMappingThatComesAndGoesIsImportedOnlyForALargeBinding() {
        try (Guest guest = discrete(2 * Guest.POINT_BYTES)) {
            Backing backing = Backing.of(page);
            for (int value = 1; value <= 5; value++) {
                guest.memory.map(FENCED, backing, 0, PAGE_BYTES, MappingKind.FENCED);
                store(guest, value);
                assertThat(drawn(guest)).isEqualTo(value);
                guest.memory.unmap(FENCED, PAGE_BYTES);
            }
            assertThat(guest.count(Counter.IN_PLACE_ACCESSES)).isZero();

            guest.memory.map(FENCED, backing, 0, PAGE_BYTES, MappingKind.FENCED);
            guest.drawPoints(FENCED, 2);
            assertThat(guest.count(Counter.IN_PLACE_ACCESSES)).isOne();
        }
    }

    private static Guest discrete(long thresholdBytes) {
        Guest guest = new Guest(Options.DEFAULTS
                .with(Option.ASSUME_DISCRETE, true)
                .with(Option.IMPORT_THRESHOLD_BYTES, thresholdBytes));
        guest.usePoints("value");
        return guest;
    }

    private void store(Guest guest, int value) {
        page.putInt(4, value);
        guest.memory.written(FENCED + 4, 4);
    }

    private static int drawn(Guest guest) {
        guest.recorder.clearColor(0, 0, 0, 0, 0);
        guest.drawPoints(FENCED, 1);
        return guest.pixel(0, 0);
    }
}
