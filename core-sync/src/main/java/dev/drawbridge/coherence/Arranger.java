package dev.drawbridge.coherence;

import dev.drawbridge.plan.Plan;
import dev.drawbridge.plan.Slice;
import dev.drawbridge.shader.Kernel;
import dev.drawbridge.shader.Programs;
import dev.drawbridge.spi.Pairs;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.SurfaceLayout;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/** Moves a rectangle of a tiled or swapped surface between its packed runs, which are as in guest memory, and little-endian rows. */
final class Arranger {
    private final Kernel kernel;
    private final TileTables tables;
    private final Staging staging;
    private final int alignment;
    private final Slice runTable = new Slice();

    Arranger(Programs programs, Plan plan, TileTables tables, Staging staging, int alignment) {
        kernel = new Kernel(programs, plan, "tiles.glsl", "arrange.comp");
        this.tables = tables;
        this.staging = staging;
        this.alignment = alignment;
    }

    void toRows(Slice runs, Slice rows, SurfaceLayout layout, long rect, LongArrayList edges) {
        move(runs, rows, true, layout, rect, edges);
    }

    void toRuns(Slice rows, Slice runs, SurfaceLayout layout, long rect, LongArrayList edges) {
        move(rows, runs, false, layout, rect, edges);
    }

    private void move(Slice from, Slice to, boolean toRows, SurfaceLayout layout, long rect, LongArrayList edges) {
        int runCount = edges.size() / 2;
        staging.reserve((long) runCount * Long.BYTES, alignment, runTable);
        for (int run = 0, packed = 0; run < runCount; run++) {
            int start = (int) edges.getLong(2 * run);
            runTable.buffer().mapped().putLong((int) runTable.offset + run * Long.BYTES, Pairs.of(start, packed));
            packed += (int) edges.getLong(2 * run + 1) - start;
        }
        int texelBytes = layout.format.texelBytes();
        int parts = Rects.width(rect) * Rects.height(rect) * Math.max(1, texelBytes / Integer.BYTES);
        kernel.push(0, layout.rows.tileWidth(), layout.rows.tileHeight())
                .push(1, layout.rows.tileSize(), layout.rows.morton() ? 1 : 0)
                .push(2, Rects.left(rect), Rects.top(rect))
                .push(3, Rects.width(rect), parts)
                .push(4, layout.pitchBytes, layout.swap.mask())
                .push(5, texelBytes, runCount)
                .push(6, toRows ? 1 : 0, 0)
                .bind(0, tables.of(layout.tiling))
                .bind(1, runTable)
                .bind(2, from)
                .bind(3, to)
                .run(parts);
    }
}
