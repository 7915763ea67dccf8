package dev.drawbridge.coherence;

import dev.drawbridge.format.ChannelOrder;
import dev.drawbridge.format.FormatTable;
import dev.drawbridge.plan.Image;
import dev.drawbridge.plan.Paths;
import dev.drawbridge.plan.Plan;
import dev.drawbridge.plan.Slice;
import dev.drawbridge.shader.Kernel;
import dev.drawbridge.shader.Programs;
import dev.drawbridge.spi.ClearValue;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.SurfaceLayout;

/**
 * Moves a rectangle between an image and its packed runs of guest bytes, or their samples, through kernels where layout, scale, stencil or channel
 * order make them differ. The runs that it is given are those of the rectangle.
 */
final class TexelCodec {
    /** Planes are converted in bands of about this size, which keeps a scaled target's scratch space small. */
    private static final int BAND_BYTES = 8 << 20;

    private static final int COPY_ALIGNMENT = 16;

    final int alignment;
    private final Plan plan;
    private final Converter converter;
    private final Arranger arranger;
    private final Staging staging;
    private final Scratch arranged;
    private final Scratch planes;
    private final Slice plane;
    private final Slice stencil = new Slice();

    TexelCodec(
            Plan plan,
            Programs programs,
            Converter converter,
            TileTables tables,
            Staging staging,
            BufferPool pool,
            Paths paths) {
        this.plan = plan;
        this.converter = converter;
        this.staging = staging;
        alignment = Math.max(COPY_ALIGNMENT, paths.device.storageAlignmentBytes());
        arranger = new Arranger(programs, plan, tables, staging, alignment, paths.renderScale);
        arranged = new Scratch(staging, pool, alignment);
        planes = new Scratch(staging, pool, alignment);
        plane = planes.slice;
    }

    /** Returns as many of a rectangle's top rows as one move can take. */
    static long firstBand(Image image, long rect) {
        long rowBytes = (long) Rects.width(rect) * image.format.texelBytes() * image.scale * image.scale;
        return Rects.intersection(
                rect, Rects.ofEdges(0, 0, Rects.right(rect), Rects.top(rect) + Math.max(1, BAND_BYTES / rowBytes)));
    }

    static long afterBand(long rect, long band) {
        return Rects.ofEdges(Rects.left(rect), Rects.bottom(band), Rects.right(rect), Rects.bottom(rect));
    }

    /** Points a slice at room for a band's guest bytes. */
    void reserveRows(Image image, long band, Slice rows) {
        staging.reserve(Kernel.wholeWords(rowsBytes(image, band, 1)), alignment, rows);
    }

    private static long rowsBytes(Image image, long band, int fineness) {
        return (long) Rects.width(band) * Rects.height(band) * fineness * fineness * image.guestFormat.texelBytes();
    }

    /** The image is the surface's own, or a version of it. */
    void toImage(Slice bytes, RectRuns runs, SurfaceLayout layout, Image image, long band) {
        Slice rows = layout.isPlain() ? bytes : arranged.reserve(rowsBytes(image, band, 1));
        if (!layout.isPlain()) {
            arranger.move(Arranger.Job.TO_ROWS, bytes, bytes, rows, runs, layout, band);
        }
        toImage(rows, 1, image, band);
    }

    void fromImage(Slice bytes, RectRuns runs, SurfaceLayout layout, Image image, long band) {
        Slice rows = layout.isPlain() ? bytes : arranged.reserve(rowsBytes(image, band, 1));
        fromImage(rows, 1, image, band);
        if (!layout.isPlain()) {
            arranger.move(Arranger.Job.TO_RUNS, rows, rows, bytes, runs, layout, band);
        }
    }

    /** Bytes that have no saved samples fill their pixel. */
    void samplesToImage(Slice bytes, Slice samples, RectRuns runs, SurfaceLayout layout, Image image, long band) {
        Slice rows = arranged.reserve(rowsBytes(image, band, image.scale));
        arranger.move(Arranger.Job.TO_FINE_ROWS, bytes, samples, rows, runs, layout, band);
        toImage(rows, image.scale, image, band);
    }

    void samplesFromImage(Slice samples, RectRuns runs, SurfaceLayout layout, Image image, long band) {
        Slice rows = arranged.reserve(rowsBytes(image, band, image.scale));
        fromImage(rows, image.scale, image, band);
        arranger.move(Arranger.Job.TO_SAMPLES, rows, rows, samples, runs, layout, band);
    }

    /** The rows have so many texels along a guest pixel. */
    private void toImage(Slice rows, int fineness, Image image, long band) {
        int aspects = ClearValue.aspectsOf(image.format);
        if (!needsConversion(image, fineness)) {
            plan.copyToImage(rows, image, aspects, band);
            return;
        }
        reservePlanes(image, band);
        converter.begin(image, band, fineness);
        if (image.guestFormat != image.format) {
            converter.convert(Converter.Job.WIDEN_DEPTH, rows, rows, plane);
            plan.copyToImage(plane, image, ClearValue.DEPTH, band);
        } else if (image.format.hasStencil()) {
            converter.convert(Converter.Job.EXPAND_DEPTH, rows, rows, plane);
            converter.convert(Converter.Job.EXPAND_STENCIL, rows, rows, stencil);
            plan.copyToImage(plane, image, ClearValue.DEPTH, band);
            plan.copyToImage(stencil, image, ClearValue.STENCIL, band);
        } else {
            converter.convert(Converter.Job.EXPAND_TEXELS, rows, rows, plane);
            plan.copyToImage(plane, image, aspects, band);
        }
    }

    private void fromImage(Slice rows, int fineness, Image image, long band) {
        int aspects = ClearValue.aspectsOf(image.format);
        if (!needsConversion(image, fineness)) {
            plan.copyFromImage(rows, image, aspects, band);
            return;
        }
        reservePlanes(image, band);
        converter.begin(image, band, fineness);
        if (image.guestFormat != image.format) {
            plan.copyFromImage(plane, image, ClearValue.DEPTH, band);
            converter.convert(Converter.Job.NARROW_DEPTH, plane, plane, rows);
        } else if (image.format.hasStencil()) {
            plan.copyFromImage(plane, image, ClearValue.DEPTH, band);
            plan.copyFromImage(stencil, image, ClearValue.STENCIL, band);
            converter.convert(Converter.Job.PACK_DEPTH_STENCIL, plane, stencil, rows);
        } else {
            plan.copyFromImage(plane, image, aspects, band);
            converter.convert(Converter.Job.PACK_TEXELS, plane, plane, rows);
        }
    }

    private static boolean needsConversion(Image image, int fineness) {
        return image.scale != fineness
                || image.format.hasStencil()
                || FormatTable.row(image.format).order() != ChannelOrder.SAME;
    }

    private void reservePlanes(Image image, long band) {
        long texels = (long) Rects.width(band) * Rects.height(band) * image.scale * image.scale;
        long planeBytes = texels * (image.format.hasStencil() ? Integer.BYTES : image.format.texelBytes());
        long stencilOffset = (planeBytes + alignment - 1) & -alignment;
        planes.reserve(stencilOffset + (image.format.hasStencil() ? Kernel.wholeWords(texels) : 0));
        plane.bytes = planeBytes;
        stencil.set(plane.buffer(), plane.offset + stencilOffset, texels);
    }

    void release() {
        arranged.release();
        planes.release();
    }
}
