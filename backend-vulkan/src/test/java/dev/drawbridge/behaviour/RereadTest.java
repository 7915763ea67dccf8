package dev.drawbridge.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Counter;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.MappingKind;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where the GPU has memory of its own, fenced bytes move there once they are read a second time unchanged. */
class RereadTest {
    private static final long FENCED = 0x1000_0000L;
    private static final int PAGE_BYTES = 16 << 10;

    private final ByteBuffer page =
            ByteBuffer.allocateDirect(2 * PAGE_BYTES).alignedSlice(PAGE_BYTES).order(ByteOrder.LITTLE_ENDIAN);

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void onlyWhatIsReadAgainUnchangedIsCopied(boolean mirrors) {
        try (Guest guest =
                new Guest(Options.DEFAULTS.with(Option.ASSUME_DISCRETE, true).with(Option.MIRROR_REREADS, mirrors))) {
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
