package dev.drawbridge.coherence;

import dev.drawbridge.Format;
import dev.drawbridge.plan.Image;
import dev.drawbridge.plan.Plan;
import dev.drawbridge.plan.ShaderInputs;
import dev.drawbridge.plan.Slice;
import dev.drawbridge.shader.GpuProgram;
import dev.drawbridge.shader.Programs;
import dev.drawbridge.spi.Limits;
import dev.drawbridge.spi.ProgramSource;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.device.Capabilities;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The library's own compute shader, for the byte moves that no copy command can do. Compiled when first needed. */
final class Kernel {
    /** In the order of the shader's constants. */
    enum Job {
        EXPAND_TEXELS,
        EXPAND_DEPTH,
        EXPAND_STENCIL,
        PACK_TEXELS,
        PACK_DEPTH_STENCIL,
        MERGE
    }

    private static final int GROUP_WORDS = 128;

    private final Programs programs;
    private final Plan plan;
    private final boolean floatDepth;
    private final ShaderInputs inputs = new ShaderInputs();
    private @Nullable GpuProgram program;

    Kernel(Programs programs, Plan plan, Capabilities device) {
        this.programs = programs;
        this.plan = plan;
        floatDepth = !device.depth24();
        inputs.bindings.storageMask = 0b111;
        inputs.bindings.writeMask = 0b100;
        inputs.pushConstantPairs = 4;
    }

    /** Converts a rectangle between guest rows and an image's planes; a job with one source is given it twice. */
    void convert(Job job, Slice first, Slice second, Slice result, Image image, long rect) {
        long[] pairs = inputs.bindings.pushConstants;
        pairs[1] = pair(Rects.width(rect), Rects.height(rect));
        pairs[2] = pair(image.scale, image.format.texelBytes());
        pairs[3] = pair(image.format == Format.S8_D24 ? Byte.SIZE : 0, floatDepth ? 1 : 0);
        run(job, first, second, result);
    }

    /** Puts in the result each byte of {@code changed} that differs from {@code original}. */
    void merge(Slice changed, Slice original, Slice result) {
        run(Job.MERGE, changed, original, result);
    }

    @SuppressWarnings("EnumOrdinal")
    private void run(Job job, Slice first, Slice second, Slice result) {
        if (program == null) {
            program = programs.compile(new ProgramSource(List.of(Programs.resource("convert.comp")), List.of()));
        }
        int words = (int) (wholeWords(result.bytes) / Integer.BYTES);
        inputs.bindings.pushConstants[0] = pair(job.ordinal(), words);
        inputs.storage[0].set(first.buffer(), first.offset, wholeWords(first.bytes));
        inputs.storage[1].set(second.buffer(), second.offset, wholeWords(second.bytes));
        inputs.storage[2].set(result.buffer(), result.offset, wholeWords(result.bytes));
        int groups = Math.min(Limits.GROUPS_PER_AXIS, (words + GROUP_WORDS - 1) / GROUP_WORDS);
        plan.dispatch(program.computePipeline(0), inputs, groups, 1, 1);
    }

    /** The shader works on whole words, so its slices must have room for this much. */
    static long wholeWords(long bytes) {
        return (bytes + Integer.BYTES - 1) & -Integer.BYTES;
    }

    private static long pair(int low, int high) {
        return low | (long) high << Integer.SIZE;
    }
}
