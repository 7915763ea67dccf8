package dev.drawbridge.engine;

import dev.drawbridge.BadCommandException;
import dev.drawbridge.ByteSwap;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.coherence.ByteMap;
import dev.drawbridge.plan.Paths;
import dev.drawbridge.spi.Cause;
import dev.drawbridge.spi.PipelineState;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.device.Device;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;

/** How one vertex stream's elements are given to the device: as they lie, or repacked where it could not fetch them. */
final class StreamLayout {
    private static final int MAX_DEVICE_STRIDE = 2048;
    private static final int HALF_FLOAT_ONE = 0x3C00;

    final int stream;
    final boolean perInstance;

    /** How many bytes of a guest element are consumed. */
    final int guestElementBytes;

    final int guestStrideBytes;

    /** Its attributes, with the offsets and formats that the device sees. */
    final List<VertexLayout.Attribute> attributes = new ArrayList<>();

    final boolean repacked;

    /** How it is repacked, and why. */
    final ByteMap map;

    final Cause cause;

    /** The attributes, by location, that span rectangles. Where the stream is {@link #expanded} each takes six elements. */
    final int cornerMask;

    final boolean expanded;

    /** See {@link Rectangles#fromFirstCorner}; empty unless it is expanded. */
    final int[] fromFirstCorner;

    final int strideBytes;
    final int alignment;

    /** The distance from the start of a device element to its first consumed byte. */
    final int firstByte;

    /** The distance from an element's last consumed byte to the next whole stride. */
    final int tailBytes;

    /** The size of a repacked element. */
    final int elementBytes;

    StreamLayout(PipelineState state, int stream, Device device, Paths paths) {
        this.stream = stream;
        perInstance = Slots.has(state.instanceStreamMask, stream);
        int guestFirstByte = state.elementStart[stream];
        guestElementBytes = state.elementEnd[stream] - guestFirstByte;
        List<VertexLayout.Attribute> guestAttributes = state.attributes.stream()
                .filter(attribute -> attribute.stream() == stream)
                .toList();
        int guestStride = state.strideBytes[stream];
        guestStrideBytes = guestStride;
        int widest = guestAttributes.stream()
                .mapToInt(attribute -> attribute.format().alignmentBytes())
                .reduce(paths.device.vertexStrideAlignment(), Math::max);
        int origin = state.elementStart[stream] & -widest;
        cornerMask = state.cornerMask;
        expanded = cornerMask != 0 && guestStride != 0 && !Slots.has(state.instanceStreamMask, stream);
        boolean swapped =
                guestAttributes.stream().anyMatch(attribute -> state.swaps[attribute.location()] != ByteSwap.NONE);
        cause = swapped ? Cause.SWAPPED_BYTES : Cause.REPACKED_VERTICES;
        repacked = expanded
                || swapped
                || guestStride % widest != 0
                || guestStride > MAX_DEVICE_STRIDE
                || state.elementEnd[stream] - origin > MAX_DEVICE_STRIDE
                || guestAttributes.stream()
                        .anyMatch(attribute -> !isFetchable(attribute, guestStride)
                                || deviceFormat(attribute, device, paths) != attribute.format());

        IntArrayList sources = new IntArrayList();
        for (VertexLayout.Attribute attribute : guestAttributes) {
            int offset = repacked ? sources.size() : attribute.offsetBytes() - origin;
            attributes.add(new VertexLayout.Attribute(
                    attribute.location(), stream, offset, deviceFormat(attribute, device, paths)));
            addSources(
                    attribute.format(),
                    attribute.offsetBytes() - guestFirstByte,
                    state.swaps[attribute.location()],
                    sources);
        }
        map = new ByteMap(guestStride, sources.toIntArray());
        int packedBytes = sources.size();
        strideBytes = repacked && guestStride != 0 ? packedBytes : guestStride;
        alignment = repacked ? Integer.BYTES : widest;
        firstByte = repacked ? 0 : state.elementStart[stream] - origin;
        elementBytes = packedBytes;
        fromFirstCorner = expanded ? Rectangles.fromFirstCorner(attributes, cornerMask, packedBytes) : new int[0];
        tailBytes = repacked || guestStride == 0 ? 0 : Math.floorMod(origin - state.elementEnd[stream], guestStride);
    }

    /** Pads an attribute to whole words. In a triple that is the fourth component, which a shader would have seen as one. */
    private static void addSources(VertexFormat format, int offset, ByteSwap swap, IntArrayList sources) {
        for (int at = 0; at < format.sizeBytes(); at++) {
            sources.add(offset + (at ^ swap.mask()));
        }
        int one =
                switch (format) {
                    case FLOAT16_3 -> HALF_FLOAT_ONE;
                    case UNORM8_3, UNORM16_3 -> -1;
                    case SNORM8_3 -> Byte.MAX_VALUE;
                    case SNORM16_3 -> Short.MAX_VALUE;
                    default -> 1;
                };
        for (; sources.size() % Integer.BYTES != 0; one >>= Byte.SIZE) {
            sources.add(ByteMap.constant(one));
        }
    }

    /** Three narrow components may be widened to four, which fit the same whole words. */
    private static VertexFormat deviceFormat(VertexLayout.Attribute attribute, Device device, Paths paths) {
        VertexFormat format = attribute.format();
        boolean narrowTriple =
                format.alignmentBytes() < Integer.BYTES && format.sizeBytes() == 3 * format.alignmentBytes();
        if (narrowTriple && !(paths.narrowTriples && device.canFetch(format))) {
            format = VertexFormat.valueOf(format.name().replace("_3", "_4"));
        }
        if (!device.canFetch(format)) {
            throw new BadCommandException("attribute %d is %s, which this device cannot fetch"
                    .formatted(attribute.location(), attribute.format()));
        }
        return format;
    }

    /** MoltenVK cuts an attribute that is wider than its stride down to the stride. */
    private static boolean isFetchable(VertexLayout.Attribute attribute, int strideBytes) {
        VertexFormat format = attribute.format();
        return attribute.offsetBytes() % format.alignmentBytes() == 0
                && (strideBytes == 0 || format.sizeBytes() <= strideBytes);
    }
}
