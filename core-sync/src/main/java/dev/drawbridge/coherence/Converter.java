package dev.drawbridge.coherence;

import dev.drawbridge.format.ChannelOrder;
import dev.drawbridge.format.FormatTable;
import dev.drawbridge.plan.Image;
import dev.drawbridge.plan.Plan;
import dev.drawbridge.plan.Slice;
import dev.drawbridge.shader.Kernel;
import dev.drawbridge.shader.Programs;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.device.Capabilities;

/** The byte moves that no copy command can do. */
final class Converter {
    /** In the order of the shader's constants. */
    enum Job {
        EXPAND_TEXELS,
        EXPAND_DEPTH,
        EXPAND_STENCIL,
        PACK_TEXELS,
        PACK_DEPTH_STENCIL,
        MERGE,
        WIDEN_DEPTH,
        NARROW_DEPTH
    }

    private final Kernel kernel;
    private final boolean floatDepth;
    private final boolean redHighest4444;
    private ChannelOrder order = ChannelOrder.SAME;

    Converter(Programs programs, Plan plan, Capabilities device) {
        kernel = new Kernel(programs, plan, "channels.glsl", "depth.glsl", "convert.comp");
        floatDepth = !device.depth24();
        redHighest4444 = device.redHighest4444();
    }

    /** Starts on a rectangle of an image, whose rows in the guest's format have so many texels along a guest pixel. */
    void begin(Image image, long rect, int fineness) {
        order = FormatTable.row(image.format).order().on(redHighest4444);
        kernel.push(1, Rects.width(rect) * fineness, Rects.height(rect) * fineness)
                .push(2, image.scale / fineness, image.format.texelBytes())
                .push(3, FormatTable.row(image.format).depthShift(), floatDepth ? 1 : 0);
    }

    /** Converts between those rows and the image's planes; a job with one source is given it twice. */
    void convert(Job job, Slice first, Slice second, Slice result) {
        run(job, order, first, second, result);
    }

    void prepare() {
        kernel.prepare();
    }

    /** Puts in the result each byte of {@code changed} that differs from {@code original}. */
    void merge(Slice changed, Slice original, Slice result) {
        run(Job.MERGE, ChannelOrder.SAME, changed, original, result);
    }

    @SuppressWarnings("EnumOrdinal")
    private void run(Job job, ChannelOrder order, Slice first, Slice second, Slice result) {
        int words = (int) (Kernel.wholeWords(result.bytes) / Integer.BYTES);
        kernel.push(0, job.ordinal(), words)
                .push(4, order.ordinal(), 0)
                .bind(0, first)
                .bind(1, second)
                .bind(2, result)
                .run(words);
    }
}
