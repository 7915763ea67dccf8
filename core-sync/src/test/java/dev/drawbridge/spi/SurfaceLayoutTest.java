package dev.drawbridge.spi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.ByteSwap;
import dev.drawbridge.Format;
import dev.drawbridge.Surface;
import dev.drawbridge.Tiling;
import dev.drawbridge.format.LevelRows;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The tree's answers against a walk over every texel. */
class SurfaceLayoutTest {
    private static final int SIDE = 40;
    private static final List<Format> FORMATS =
            List.of(Format.R8_UINT, Format.R16_UINT, Format.R32_UINT, Format.RGBA32_UINT);
    private static final List<Tiling> TILINGS = List.of(
            Tiling.LINEAR,
            Tiling.MORTON,
            Tiling.of(8, 8),
            Tiling.of(5, 3),
            Tiling.of(16, 4, (x, y) -> (y * 16 + x) * 27 % 64),
            Tiling.ofAddresses(32, 24, (x, y) -> y / 4 * 140 + ((x / 4 ^ y / 4) & 7) * 16 + y % 4 * 4 + x % 4));

    private final Random random = new Random(1);
    private final LongArrayList list = new LongArrayList();

    @Test
    void equalTilingsAreComparedWithoutTheirTables() {
        Tiling columns = Tiling.ofAddresses(8, 8, (x, y) -> 9 * x + y);
        assertThat(Tiling.ofAddresses(8, 8, (x, y) -> y + x * 9)).isSameAs(columns);
        assertThat(Tiling.ofAddresses(8, 8, (x, y) -> 9 * y + x)).isNotEqualTo(columns);
    }

    @Test
    void runsAndCoversAreExact() {
        int checked = 0;
        for (int round = 0; round < 1500; round++) {
            Surface tight = Surface.of(0, pick(FORMATS), 1 + random.nextInt(SIDE), 1 + random.nextInt(SIDE))
                    .withTiling(pick(TILINGS))
                    .withSwap(pick(List.of(ByteSwap.values())));
            Surface surface = tight.withPitch(tight.pitchBytes() + pick(List.of(0, 0, 1, 16)));
            SurfaceLayout layout = new SurfaceLayout(surface);
            if (layout.keepsTexelsApart()) {
                checkRuns(surface, layout, anyRect(surface));
                checkCover(surface, layout, anyRect(surface));
                checked++;
            }
        }
        assertThat(checked).isGreaterThan(1200);
    }

    private void checkRuns(Surface surface, SurfaceLayout layout, long rect) {
        BitSet expected = new BitSet();
        for (int y = Rects.top(rect); y < Rects.bottom(rect); y++) {
            for (int x = Rects.left(rect); x < Rects.right(rect); x++) {
                expected.set(
                        start(surface, x, y),
                        start(surface, x, y) + surface.format().texelBytes());
            }
        }
        LongArrayList edges = new LongArrayList();
        for (int at = expected.nextSetBit(0); at >= 0; at = expected.nextSetBit(expected.nextClearBit(at))) {
            edges.add(at);
            edges.add(expected.nextClearBit(at));
        }
        layout.runs(rect, list);
        assertThat(list.toLongArray()).as("%s", surface).isEqualTo(edges.toLongArray());
        assertThat(layout.start(rect)).isBetween(0L, edges.getLong(0));
        assertThat(layout.end(rect)).isBetween(edges.topLong(), surface.sizeBytes());
    }

    private void checkCover(Surface surface, SurfaceLayout layout, long within) {
        int start = random.nextInt((int) surface.sizeBytes());
        int end = (int) Math.min(surface.sizeBytes(), start + 1 + random.nextInt(pick(List.of(4, 64, 4096))));
        list.clear();
        layout.cover(start, end, within, list);
        long around = layout.rectAround(start, end);
        BitSet wrong = new BitSet();
        for (int texel = 0; texel < SIDE * SIDE; texel++) {
            int x = texel % SIDE;
            int y = texel / SIDE;
            long pixel = Rects.ofSize(x, y, 1, 1);
            boolean touched = x < surface.width()
                    && y < surface.height()
                    && start(surface, x, y) < end
                    && start < start(surface, x, y) + surface.format().texelBytes();
            long covers = list.longStream()
                    .filter(rect -> Rects.contains(rect, pixel))
                    .count();
            wrong.set(
                    texel,
                    covers != (touched && Rects.contains(within, pixel) ? 1 : 0)
                            || (touched && !Rects.contains(around, pixel)));
        }
        assertThat(wrong.isEmpty())
                .as("[%d, %d) of %s at %s", start, end, surface, wrong)
                .isTrue();
    }

    @Test
    void wholeTilesAreTakenByTheRow() {
        SurfaceLayout layout =
                new SurfaceLayout(Surface.of(0, Format.R32_UINT, 4096, 4096).withTiling(Tiling.of(32, 32)));
        layout.runs(Rects.ofSize(64, 64, 2048, 320), list);
        assertThat(list.size()).isEqualTo(2 * 10);
        list.clear();
        layout.cover(3 * 4096, 40 << 20, Rects.ALL, list);
        assertThat(list.size()).isEqualTo(2);
    }

    private static int start(Surface surface, int x, int y) {
        LevelRows rows = LevelRows.of(surface);
        int texelBytes = surface.format().texelBytes();
        long inRow = (rows.place(surface.tiling(), x, y) * texelBytes
                        ^ surface.swap().mask())
                & -texelBytes;
        return y / rows.tileHeight() * surface.pitchBytes() + (int) inRow;
    }

    private long anyRect(Surface surface) {
        int left = random.nextBoolean() ? 0 : random.nextInt(surface.width());
        int top = random.nextBoolean() ? 0 : random.nextInt(surface.height());
        return random.nextInt(4) == 0
                ? Rects.ofEdges(left, top, surface.width(), surface.height())
                : Rects.ofSize(
                        left,
                        top,
                        1 + random.nextInt(surface.width() - left),
                        1 + random.nextInt(surface.height() - top));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
