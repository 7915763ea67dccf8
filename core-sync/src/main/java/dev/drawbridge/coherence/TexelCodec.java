package dev.drawbridge.coherence;

import dev.drawbridge.format.ChannelOrder;
import dev.drawbridge.format.FormatTable;
import dev.drawbridge.plan.Buffer;
import dev.drawbridge.plan.Image;
import dev.drawbridge.plan.Plan;
import dev.drawbridge.plan.Slice;
import dev.drawbridge.shader.Kernel;
import dev.drawbridge.shader.Programs;
import dev.drawbridge.spi.ClearValue;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.SurfaceLayout;
import dev.drawbridge.spi.device.Capabilities;
import org.jspecify.annotations.Nullable;

/** Moves a rectangle between an image and its packed runs of guest bytes, through kernels where layout, scale, stencil or channel order make them differ. */
final class TexelCodec {
    /** Planes are converted in bands of about this size, which keeps a scaled target's scratch space small. */
    private static final int BAND_BYTES = 8 << 20;

    /** Planes up to this size get bytes of their own, so that they wait for no other. */
    private static final int SMALL_BYTES = 256 << 10;

    private static final int COPY_ALIGNMENT = 16;

    private final Plan plan;
    private final Converter converter;
    private final Arranger arranger;
    private final Staging staging;
    private final BufferPool pool;
    private final int alignment;

    private final Slice arranged = new Slice();
    private final Slice plane = new Slice();
    private final Slice stencil = new Slice();
    private @Nullable Buffer scratch;

    TexelCodec(
            Plan plan,
            Programs programs,
            Converter converter,
            TileTables tables,
            Staging staging,
            BufferPool pool,
            Capabilities device) {
        this.plan = plan;
        this.converter = converter;
        this.staging = staging;
        this.pool = pool;
        alignment = Math.max(COPY_ALIGNMENT, device.storageAlignmentBytes());
        arranger = new Arranger(programs, plan, tables, staging, alignment);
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
        long bytes = (long) Rects.width(band) * Rects.height(band) * image.guestFormat.texelBytes();
        staging.reserve(Kernel.wholeWords(bytes), alignment, rows);
    }

    /** Takes the band's bytes as the runs list them. The image is their surface's, or a version of it. */
    void toImage(Slice bytes, RectRuns runs, SurfaceLayout layout, Image image, long band) {
        if (layout.isPlain()) {
            toImage(bytes, image, band);
        } else {
            reserveRows(image, band, arranged);
            arranger.toRows(bytes, arranged, layout, band, runs.edges);
            toImage(arranged, image, band);
        }
    }

    void fromImage(Slice bytes, RectRuns runs, SurfaceLayout layout, Image image, long band) {
        if (layout.isPlain()) {
            fromImage(bytes, image, band);
        } else {
            reserveRows(image, band, arranged);
            fromImage(arranged, image, band);
            arranger.toRuns(arranged, bytes, layout, band, runs.edges);
        }
    }

    private void toImage(Slice rows, Image image, long band) {
        int aspects = ClearValue.aspectsOf(image.format);
        if (image.guestFormat != image.format) {
            reservePlanes(image, band);
            converter.convert(Converter.Job.WIDEN_DEPTH, rows, rows, plane, image, band);
            plan.copyToImage(plane, image, ClearValue.DEPTH, band);
        } else if (image.format.hasStencil()) {
            reservePlanes(image, band);
            converter.convert(Converter.Job.EXPAND_DEPTH, rows, rows, plane, image, band);
            converter.convert(Converter.Job.EXPAND_STENCIL, rows, rows, stencil, image, band);
            plan.copyToImage(plane, image, ClearValue.DEPTH, band);
            plan.copyToImage(stencil, image, ClearValue.STENCIL, band);
        } else if (needsConversion(image)) {
            reservePlanes(image, band);
            converter.convert(Converter.Job.EXPAND_TEXELS, rows, rows, plane, image, band);
            plan.copyToImage(plane, image, aspects, band);
        } else {
            plan.copyToImage(rows, image, aspects, band);
        }
    }

    private void fromImage(Slice rows, Image image, long band) {
        int aspects = ClearValue.aspectsOf(image.format);
        if (image.guestFormat != image.format) {
            reservePlanes(image, band);
            plan.copyFromImage(plane, image, ClearValue.DEPTH, band);
            converter.convert(Converter.Job.NARROW_DEPTH, plane, plane, rows, image, band);
        } else if (image.format.hasStencil()) {
            reservePlanes(image, band);
            plan.copyFromImage(plane, image, ClearValue.DEPTH, band);
            plan.copyFromImage(stencil, image, ClearValue.STENCIL, band);
            converter.convert(Converter.Job.PACK_DEPTH_STENCIL, plane, stencil, rows, image, band);
        } else if (needsConversion(image)) {
            reservePlanes(image, band);
            plan.copyFromImage(plane, image, aspects, band);
            converter.convert(Converter.Job.PACK_TEXELS, plane, plane, rows, image, band);
        } else {
            plan.copyFromImage(rows, image, aspects, band);
        }
    }

    private static boolean needsConversion(Image image) {
        return image.scale > 1 || FormatTable.row(image.format).order() != ChannelOrder.SAME;
    }

    /** Every large band uses the same scratch buffer; the plan keeps them apart like any other accesses. */
    private void reservePlanes(Image image, long band) {
        long texels = (long) Rects.width(band) * Rects.height(band) * image.scale * image.scale;
        long planeBytes = texels * image.format.texelBytes();
        long stencilOffset = (planeBytes + alignment - 1) & -alignment;
        long bytes = stencilOffset + (image.format.hasStencil() ? Kernel.wholeWords(texels) : 0);
        if (bytes <= SMALL_BYTES) {
            staging.reserve(Kernel.wholeWords(bytes), alignment, plane);
            plane.bytes = planeBytes;
            stencil.set(plane.buffer(), plane.offset + stencilOffset, texels);
            return;
        }
        if (scratch == null || scratch.bytes < bytes) {
            Buffer larger = pool.take((int) bytes);
            release();
            scratch = larger;
        }
        plane.set(scratch, 0, planeBytes);
        stencil.set(scratch, stencilOffset, texels);
    }

    void release() {
        if (scratch != null) {
            pool.giveBack(scratch);
            scratch = null;
        }
    }
}
