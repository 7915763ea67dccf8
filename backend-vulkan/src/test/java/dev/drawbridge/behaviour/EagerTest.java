package dev.drawbridge.behaviour;

import static dev.drawbridge.behaviour.Guest.OTHER;
import static dev.drawbridge.behaviour.Guest.RAM;
import static dev.drawbridge.behaviour.Guest.SCREEN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Counter;
import dev.drawbridge.Format;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import dev.drawbridge.memory.Backing;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Eager mode, where a draw that opens its pass reads its own pixel there only in a shape that it has learned. */
class EagerTest {
    private static final Options EAGER = Options.DEFAULTS.with(Option.EAGER, true);

    /** Opens a pass by adding 1 to slot 0, then widens it with a draw to slot 1. */
    private static void frame(Guest guest, Surface companion) {
        guest.recorder.colorTarget(1, companion);
        guest.usePaint("dbOwnPixel(color) + 1");
        guest.paint(0, 0, 1, 1, 0);
        guest.use(Guest.QUAD, "DB_COLOR(1, uvec4, c); void main() { c = uvec4(6); }");
        guest.paint(0, 0, 1, 1, 0);
        guest.recorder.submit();
    }

    /** Returns snapshots, planned passes and refused passes. */
    private static List<Long> outcomes(Guest guest) {
        return Stream.of(Counter.SNAPSHOTS, Counter.PLANNED_PASSES, Counter.REFUSED_PASSES)
                .map(guest::count)
                .toList();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aPipelineIsBuiltAsItsDrawIsRecorded(boolean eager) {
        try (Guest guest = new Guest(Options.DEFAULTS.with(Option.EAGER, eager))) {
            guest.usePaint("value");
            guest.paintAll(1);
            assertThat(guest.count(Counter.PIPELINES)).isEqualTo(eager ? 1 : 0);
            guest.recorder.submit();
            assertThat(guest.count(Counter.PIPELINES)).isOne();
        }
    }

    @Test
    void theFirstDrawTakesASnapshotAndLaterOnesOpenTheWholePass() {
        try (Guest guest = new Guest(EAGER)) {
            frame(guest, OTHER);
            assertThat(outcomes(guest)).containsExactly(1L, 0L, 0L);

            long pipelines = guest.count(Counter.PIPELINES);
            guest.recorder.clearColor(0, 40, 0, 0, 0);
            guest.usePaint("dbOwnPixel(color) + 1");
            guest.paint(0, 0, 1, 1, 0);
            guest.recorder.submit();
            frame(guest, OTHER);
            frame(guest, OTHER);
            assertThat(outcomes(guest)).containsExactly(1L, 3L, 0L);
            assertThat(guest.count(Counter.PIPELINES) - pipelines)
                    .as("one for each program, none for a narrower pass")
                    .isEqualTo(2);
            assertThat(List.of(guest.pixel(0, 0), guest.pixel(OTHER, 0, 0))).containsExactly(43, 6);
        }
    }

    @Test
    void aDrawThatMeetsAnOpenPassOrReadsNothingOfItsOwnLearnsNothing() {
        try (Guest guest = new Guest(EAGER)) {
            guest.recorder.texture(0, OTHER, Sampler.NEAREST);
            for (int frame = 0; frame < 2; frame++) {
                guest.usePaint("dbTexel(source, dbPixel()) + 3");
                guest.paintAll(0);
                guest.usePaint("dbOwnPixel(color) + 1");
                guest.paintAll(0);
                guest.recorder.submit();
            }
            assertThat(outcomes(guest)).containsOnly(0L);
            assertThat(guest.pixel(0, 0)).isEqualTo(4);
        }
    }

    static Stream<Surface> otherCompanions() {
        return Stream.of(
                Surface.of(OTHER.address(), Format.R16_UINT, 16, 16),
                Surface.of(OTHER.address(), Format.R32_UINT, 16, 8),
                Surface.of(OTHER.address() + OTHER.sizeBytes(), Format.R32_UINT, 16, 16));
    }

    /** Another format, another size, another slice of memory. */
    @ParameterizedTest
    @MethodSource("otherCompanions")
    void aPassThatDiffersIsRefusedAndAfterThreeTheEntryPlansNoMore(Surface other) {
        try (Guest guest = new Guest(EAGER)) {
            frame(guest, OTHER);
            frame(guest, other);
            assertThat(outcomes(guest)).containsExactly(2L, 0L, 1L);
            frame(guest, other);
            assertThat(outcomes(guest)).containsExactly(2L, 1L, 1L);
            frame(guest, OTHER);
            frame(guest, other);
            frame(guest, other);
            frame(guest, OTHER);
            assertThat(outcomes(guest)).containsExactly(6L, 1L, 3L);
            assertThat(guest.pixel(0, 0)).isEqualTo(7);
        }
    }

    @Test
    void aPassWhoseOtherAttachmentIsGoneIsRefused() {
        try (Guest guest = new Guest(EAGER)) {
            Surface companion = Surface.of(0x1000, Format.R32_UINT, 16, 16);
            guest.memory.map(0x1000, Backing.of(new byte[1024]));
            frame(guest, companion);
            guest.memory.unmap(0x1000, 1024);
            guest.usePaint("dbOwnPixel(color) + 1");
            guest.paint(0, 0, 1, 1, 0);
            assertThat(outcomes(guest)).containsExactly(2L, 0L, 1L);
            assertThat(guest.pixel(0, 0)).isEqualTo(2);
        }
    }

    @ParameterizedTest
    @CsvSource({"64, 64", "65, 130"})
    void sixtyFourEntriesAreKept(int targets, long snapshots) {
        try (Guest guest = new Guest(EAGER)) {
            guest.usePaint("dbOwnPixel(color) + 1");
            for (int draw = 0; draw < 2 * targets; draw++) {
                guest.recorder.colorTarget(0, Surface.of(RAM + draw % targets * 4L, Format.R32_UINT, 1, 1));
                guest.paint(0, 0, 1, 1, 0);
            }
            assertThat(guest.count(Counter.SNAPSHOTS)).isEqualTo(snapshots);
            assertThat(guest.word(RAM)).isEqualTo(2);
        }
    }

    @Test
    void withLearningOffEveryOpeningDrawTakesASnapshot() {
        try (Guest guest = new Guest(EAGER.with(Option.LEARNED_PASSES, false))) {
            frame(guest, OTHER);
            frame(guest, OTHER);
            assertThat(outcomes(guest)).containsExactly(2L, 0L, 0L);
            assertThat(guest.pixel(SCREEN, 0, 0)).isEqualTo(2);
        }
    }
}
