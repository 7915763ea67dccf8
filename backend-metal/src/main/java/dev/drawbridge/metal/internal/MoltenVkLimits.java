package dev.drawbridge.metal.internal;

import dev.drawbridge.DeviceException;
import dev.drawbridge.DeviceFeature;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.VertexLayout.Attribute;
import dev.drawbridge.spi.device.Capabilities;
import dev.drawbridge.spi.device.DeviceProgram;
import dev.drawbridge.spi.device.GraphicsPipeline;
import dev.drawbridge.spi.device.GraphicsPipeline.VertexStream;
import dev.drawbridge.spi.device.Topology;
import java.util.List;
import java.util.Set;

/**
 * What MoltenVK cannot do on some Mac, imposed on every host. It has no native fans or last provoking vertex
 * either, but the device interface cannot ask for those.
 */
final class MoltenVkLimits {
    /** Metal's samplers have three border colours, and no bias. It draws no wide line, and no triangle as points. */
    static final Set<DeviceFeature> LACKING = Set.of(
            DeviceFeature.ANY_BORDER_COLOR,
            DeviceFeature.LOD_BIAS,
            DeviceFeature.WIDE_LINES,
            DeviceFeature.POLYGON_POINTS);

    /** A page on Apple silicon. */
    private static final long IMPORT_ALIGNMENT_BYTES = 16 * 1024;

    /** Apple GPUs since the A12 take any stride; the others do not. */
    private static final int STRIDE_ALIGNMENT = 4;

    /** Metal's 31 buffers for a stage, less 8 for descriptor sets, and one each for constants, offsets and sizes. */
    private static final int VERTEX_BUFFERS = 31 - 8 - 3;

    private MoltenVkLimits() {}

    /** Returns options that open a host without the features that MoltenVK lacks, so that nothing can rely on them. */
    static Options narrow(Options options) {
        long importAlignmentBytes = Math.max(options.get(Option.IMPORT_ALIGNMENT_BYTES), IMPORT_ALIGNMENT_BYTES);
        return options.with(Option.ROBUST_ACCESS, false)
                .with(Option.DEPTH_24, false)
                .with(Option.LOGIC_OPS, false)
                .with(Option.SAMPLE_IN_PLACE, false)
                .with(Option.IMPORT_ALIGNMENT_BYTES, importAlignmentBytes);
    }

    /** Adds the limits that no option stands for to those of a host that was opened with narrowed options. */
    static Capabilities capabilities(Capabilities host, HandOff handOff) {
        return new Capabilities(
                host.robustAccess(),
                host.depth24(),
                host.redHighest4444(),
                host.orderedAttachmentReads() || handOff.inUse(),
                host.feedbackLoops(),
                /* stripsAlwaysRestart= */ true,
                Math.max(host.vertexStrideAlignment(), STRIDE_ALIGNMENT),
                host.uniformAlignmentBytes(),
                host.storageAlignmentBytes(),
                host.maxUniformBytes(),
                host.maxStorageBytes(),
                host.maxImageSide(),
                host.maxColorTargets(),
                host.importAlignmentBytes(),
                host.maxImportBytes(),
                host.memoryBytes());
    }

    /**
     * Returns the pipeline that MoltenVK would make of a description, with the host's program in it.
     *
     * @throws DeviceException if MoltenVK would refuse it or fetch other vertices
     */
    static GraphicsPipeline impose(GraphicsPipeline wanted, DeviceProgram hostProgram) {
        if (wanted.pass().sampledMask() != 0) {
            throw new DeviceException("MoltenVK cannot sample an attachment in its own pass");
        }
        checkVertexInput(wanted.attributes(), wanted.streams());
        boolean strip = wanted.topology() == Topology.LINE_STRIP || wanted.topology() == Topology.TRIANGLE_STRIP;
        return new GraphicsPipeline(
                hostProgram,
                wanted.pass(),
                wanted.topology(),
                /* primitiveRestart= */ strip,
                wanted.attributes(),
                wanted.streams(),
                wanted.key(),
                wanted.renderScale(),
                wanted.textureTraits());
    }

    static void checkVertexInput(List<Attribute> attributes, List<VertexStream> streams) {
        int numberedBuffers = 0;
        int extraBuffers = 0;
        for (VertexStream stream : streams) {
            if (stream.strideBytes() % STRIDE_ALIGNMENT != 0) {
                throw new DeviceException("vertex stream %d has a stride of %d bytes; Metal needs a multiple of %d"
                        .formatted(stream.stream(), stream.strideBytes(), STRIDE_ALIGNMENT));
            }
            numberedBuffers = Math.max(numberedBuffers, stream.stream() + 1);
            for (Attribute attribute : attributes) {
                if (attribute.stream() == stream.stream()) {
                    checkFits(attribute, stream.strideBytes());
                    extraBuffers += takesBufferOfItsOwn(attribute, stream.strideBytes()) ? 1 : 0;
                }
            }
        }
        if (numberedBuffers + extraBuffers > VERTEX_BUFFERS) {
            throw new DeviceException(
                    "streams 0 to %d and %d attributes beyond their stride take more than MoltenVK's %d vertex buffers"
                            .formatted(numberedBuffers - 1, extraBuffers, VERTEX_BUFFERS));
        }
    }

    private static void checkFits(Attribute attribute, int strideBytes) {
        if (strideBytes != 0 && attribute.format().sizeBytes() > strideBytes) {
            throw new DeviceException("MoltenVK would cut attribute %d (%s) down to its stride of %d bytes"
                    .formatted(attribute.location(), attribute.format(), strideBytes));
        }
    }

    private static boolean takesBufferOfItsOwn(Attribute attribute, int strideBytes) {
        return attribute.offsetBytes() != 0
                && attribute.offsetBytes() + attribute.format().sizeBytes() > strideBytes;
    }
}
