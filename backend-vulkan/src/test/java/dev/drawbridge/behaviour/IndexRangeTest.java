package dev.drawbridge.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.drawbridge.Counter;
import dev.drawbridge.IndexType;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Primitive;
import dev.drawbridge.memory.Backing;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The range of a draw's indices is remembered for as long as their bytes stay the same, and no longer. */
class IndexRangeTest {
    private static final long INDICES = Guest.RAM + 0x1_03FC;
    private static final int POINTS = 8;

    /** Has nothing mapped after its last point, so a range that is too long is refused. */
    private static Guest withPoints(Options options) {
        Guest guest = new Guest(options);
        long points = Guest.RAM + guest.ram.capacity() - (long) POINTS * Guest.POINT_BYTES;
        for (int point = 0; point < POINTS; point++) {
            guest.writePoint(points + (long) point * Guest.POINT_BYTES, point, 0, 100 + point);
        }
        guest.usePoints("value");
        guest.recorder.vertices(0, points, Guest.POINT_BYTES);
        guest.recorder.indices(IndexType.UINT32, INDICES);
        guest.write(INDICES, 1, 2);
        return guest;
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theSameIndicesAreReadOnce(boolean remembers) {
        try (Guest guest = withPoints(Options.DEFAULTS.with(Option.INDEX_RANGES, remembers))) {
            for (int base = 0; base < 5; base += 2) {
                guest.recorder.drawIndexed(Primitive.POINTS, 0, 2, base);
            }
            for (int point = 1; point < 7; point++) {
                assertThat(guest.pixel(point, 0)).isEqualTo(100 + point);
            }
            assertThat(guest.count(Counter.KNOWN_INDEX_RANGES)).isEqualTo(remembers ? 2 : 0);
            assertThatThrownBy(() -> guest.recorder.drawIndexed(Primitive.POINTS, 0, 2, 6))
                    .hasMessageContaining("not mapped");
        }
    }

    @ParameterizedTest
    @CsvSource({"0, true", "4, true", "0, false", "4, false"})
    void aWriteToAnyOfThemIsSeen(int offset, boolean byGpu) {
        try (Guest guest = withPoints(Options.DEFAULTS)) {
            guest.recorder.drawIndexed(Primitive.POINTS, 0, 2, 0);
            if (byGpu) {
                guest.recorder.fill(INDICES + offset, 4, 7);
            } else {
                guest.write(INDICES + offset, 7);
            }
            guest.recorder.drawIndexed(Primitive.POINTS, 0, 2, 0);
            assertThat(guest.pixel(7, 0)).isEqualTo(107);
            assertThat(guest.count(Counter.KNOWN_INDEX_RANGES)).isZero();
        }
    }

    @Test
    void tooManyAreRefusedBeforeAnyIsRead() {
        try (Guest guest = withPoints(Options.DEFAULTS)) {
            guest.memory.map(0, Backing.of(ByteBuffer.allocateDirect((1 << 24) + 1)));
            guest.recorder.indices(IndexType.UINT8, 0);
            ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
            long before = threads.getCurrentThreadAllocatedBytes();
            assertThatThrownBy(() -> guest.recorder.drawIndexed(Primitive.POINTS, 0, (1 << 24) + 1, 0))
                    .hasMessageContaining("rewritten as a list");
            assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(1 << 24);
        }
    }

    @Test
    void theSameBytesTakenAnotherWayAreReadAgain() {
        try (Guest guest = withPoints(Options.DEFAULTS)) {
            guest.recorder.drawIndexed(Primitive.POINTS, 0, 1, 0);
            guest.recorder.drawIndexed(Primitive.POINTS, 0, 2, 0);
            guest.recorder.indices(IndexType.UINT16, INDICES);
            guest.recorder.drawIndexed(Primitive.POINTS, 0, 2, 0);
            for (int point = 0; point < 3; point++) {
                assertThat(guest.pixel(point, 0)).isEqualTo(100 + point);
            }

            guest.write(INDICES, 0xFFFF_0001);
            guest.recorder.primitiveRestart(true);
            guest.recorder.drawIndexed(Primitive.LINE_STRIP, 0, 2, 0);
            guest.recorder.primitiveRestart(false);
            assertThatThrownBy(() -> guest.recorder.drawIndexed(Primitive.LINE_STRIP, 0, 2, 0))
                    .hasMessageContaining("not mapped");
        }
    }
}
