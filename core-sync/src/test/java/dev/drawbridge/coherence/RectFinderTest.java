package dev.drawbridge.coherence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Format;
import dev.drawbridge.Surface;
import dev.drawbridge.Tiling;
import dev.drawbridge.memory.internal.ByteSet;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.SurfaceLayout;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RectFinderTest {
    private static final int SIDE = 256;

    static List<Tiling> tilings() {
        return List.of(Tiling.LINEAR, Tiling.MORTON, Tiling.of(4, 4), Tiling.of(32, 32));
    }

    private static SurfaceLayout layout(Tiling tiling) {
        return new SurfaceLayout(Surface.of(0, Format.RGBA8_UNORM, SIDE, SIDE).withTiling(tiling));
    }

    private static void add(ByteSet bytes, SurfaceLayout layout, long rect) {
        LongArrayList runs = new LongArrayList();
        layout.runs(rect, runs);
        for (int i = 0; i < runs.size(); i += 2) {
            bytes.add(runs.getLong(i), runs.getLong(i + 1));
        }
    }

    @ParameterizedTest
    @MethodSource("tilings")
    void whatLiesBetweenTwoRectanglesIsLeftOut(Tiling tiling) {
        SurfaceLayout layout = layout(tiling);
        long first = Rects.ofSize(3, 5, 17, 19);
        long second = Rects.ofSize(131, 141, 21, 18);
        ByteSet bytes = new ByteSet();
        add(bytes, layout, first);
        add(bytes, layout, second);
        assertThat(new RectFinder()
                        .cover(bytes, layout, Rects.ofSize(0, 0, SIDE, SIDE))
                        .toLongArray())
                .hasSizeBetween(2, 16)
                .satisfies(rects -> {
                    long texels = 0;
                    for (long rect : rects) {
                        assertThat(Rects.contains(first, rect) || Rects.contains(second, rect))
                                .isTrue();
                        texels += (long) Rects.width(rect) * Rects.height(rect);
                    }
                    assertThat(texels).isEqualTo(17 * 19 + 21 * 18);
                });
    }

    @ParameterizedTest
    @MethodSource("tilings")
    void aRectangleFindsItsTexelsAmongManyOthers(Tiling tiling) {
        SurfaceLayout layout = layout(tiling);
        ByteSet bytes = new ByteSet();
        boolean[][] isSet = new boolean[SIDE][SIDE];
        Random random = new Random(1);
        for (int i = 0; i < 3000; i++) {
            int x = random.nextInt(SIDE);
            int y = random.nextInt(SIDE);
            isSet[y][x] = true;
            add(bytes, layout, Rects.ofSize(x, y, 1, 1));
        }
        RectFinder finder = new RectFinder();
        for (int corner = 0; corner < SIDE - 8; corner++) {
            LongArrayList rects = finder.cover(bytes, layout, Rects.ofSize(corner, corner, 8, 8));
            for (int y = corner; y < corner + 8; y++) {
                for (int x = corner; x < corner + 8; x++) {
                    long texel = Rects.ofSize(x, y, 1, 1);
                    assertThat(rects.longStream()
                                    .filter(rect -> Rects.contains(rect, texel))
                                    .count())
                            .isEqualTo(isSet[y][x] ? 1 : 0);
                }
            }
        }
    }
}
