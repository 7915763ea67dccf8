package dev.drawbridge.coherence;

import dev.drawbridge.plan.Plan;
import dev.drawbridge.plan.Slice;
import dev.drawbridge.shader.Kernel;
import dev.drawbridge.shader.Programs;
import dev.drawbridge.spi.Pairs;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.SurfaceLayout;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/**
 * Moves a rectangle between its packed runs, which are as in guest memory, and little-endian rows. Under a render scale it also moves
 * the {@link Samples} of those runs to and from <em>fine rows</em>, which have a texel for each host pixel.
 */
final class Arranger {
    /** In the order of the shader's constants. */
    enum Job {
        TO_ROWS,
        TO_RUNS,
        TO_FINE_ROWS,
        TO_SAMPLES
    }

    private static final int HAS_SAMPLES = 1 << 31;

    private final Kernel kernel;
    private final TileTables tables;
    private final Staging staging;
    private final int alignment;
    private final int scale;
    private final LongArrayList entries = new LongArrayList();
    private final Slice runTable = new Slice();

    Arranger(Programs programs, Plan plan, TileTables tables, Staging staging, int alignment, int scale) {
        kernel = new Kernel(programs, plan, "tiles.glsl", "arrange.comp");
        this.tables = tables;
        this.staging = staging;
        this.alignment = alignment;
        this.scale = scale;
    }

    /** Only {@link Job#TO_FINE_ROWS} has samples beside its source; the others are given that twice. */
    @SuppressWarnings("EnumOrdinal")
    void move(Job job, Slice source, Slice samples, Slice result, RectRuns runs, SurfaceLayout layout, long rect) {
        stageRuns(runs, job == Job.TO_FINE_ROWS);
        int texelBytes = layout.format.texelBytes();
        int items = job == Job.TO_ROWS || job == Job.TO_RUNS
                ? Rects.width(rect) * Rects.height(rect) * Math.max(1, texelBytes / Integer.BYTES)
                : (int) (Kernel.wholeWords(result.bytes) / Integer.BYTES);
        kernel.push(0, layout.rows.tileWidth(), layout.rows.tileHeight())
                .push(1, layout.rows.tileSize(), layout.rows.morton() ? 1 : 0)
                .push(2, Rects.left(rect), Rects.top(rect))
                .push(3, Rects.width(rect), Rects.height(rect))
                .push(4, layout.pitchBytes, layout.swap.mask())
                .push(5, texelBytes, entries.size())
                .push(6, job.ordinal(), items)
                .push(7, scale, 0)
                .bind(0, tables.of(layout.tiling))
                .bind(1, runTable)
                .bind(2, source)
                .bind(3, samples)
                .bind(4, result)
                .run(items);
    }

    private void stageRuns(RectRuns runs, boolean marksSamples) {
        entries.clear();
        for (runs.rewind(); runs.next(); ) {
            BackingState backing = runs.piece().backing;
            long start = runs.backingStart();
            long end = runs.backingEnd();
            for (long at = start; at < end; ) {
                boolean has = marksSamples && backing.sampled.intersects(at, at + 1);
                entries.add(Pairs.of(
                        (int) (runs.start + at - start),
                        (int) (runs.packedOffset + at - start) | (has ? HAS_SAMPLES : 0)));
                at = has ? backing.sampled.nextClear(at, end) : marksSamples ? backing.sampled.nextSet(at, end) : end;
            }
        }
        staging.reserve((long) entries.size() * Long.BYTES, alignment, runTable);
        for (int i = 0; i < entries.size(); i++) {
            runTable.buffer().mapped().putLong((int) runTable.offset + i * Long.BYTES, entries.getLong(i));
        }
    }
}
