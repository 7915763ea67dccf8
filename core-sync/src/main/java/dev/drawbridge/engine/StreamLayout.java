package dev.drawbridge.engine;

import dev.drawbridge.BadCommandException;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.plan.Paths;
import dev.drawbridge.spi.PipelineState;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.device.Device;
import java.util.ArrayList;
import java.util.List;

/** How one vertex stream's elements are given to the device: as they lie, or repacked where it could not fetch them. */
final class StreamLayout {
    private static final int MAX_DEVICE_STRIDE = 2048;

    final int stream;
    final boolean perInstance;
    final List<VertexLayout.Attribute> guestAttributes;

    /** Where the consumed bytes of a guest element start, and how many they are. */
    final int guestFirstByte;

    final int guestElementBytes;
    final int guestStrideBytes;

    /** The same attributes, with the offsets that the device sees. */
    final List<VertexLayout.Attribute> attributes = new ArrayList<>();

    final boolean repacked;

    /** The attributes, by location, that span rectangles. Where the stream is {@link #expanded} each takes six elements. */
    final int cornerMask;

    final boolean expanded;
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
        guestFirstByte = state.elementStart[stream];
        guestElementBytes = state.elementEnd[stream] - guestFirstByte;
        guestAttributes = state.attributes.stream()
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
        repacked = expanded
                || guestStride % widest != 0
                || guestStride > MAX_DEVICE_STRIDE
                || state.elementEnd[stream] - origin > MAX_DEVICE_STRIDE
                || guestAttributes.stream()
                        .anyMatch(attribute -> !isFetchable(attribute, guestStride)
                                || deviceFormat(attribute, device, paths) != attribute.format());

        int packedBytes = 0;
        for (VertexLayout.Attribute attribute : guestAttributes) {
            int offset = repacked ? packedBytes : attribute.offsetBytes() - origin;
            attributes.add(new VertexLayout.Attribute(
                    attribute.location(), stream, offset, deviceFormat(attribute, device, paths)));
            packedBytes += (attribute.format().sizeBytes() + Integer.BYTES - 1) & -Integer.BYTES;
        }
        strideBytes = repacked && guestStride != 0 ? packedBytes : guestStride;
        alignment = repacked ? Integer.BYTES : widest;
        firstByte = repacked ? 0 : state.elementStart[stream] - origin;
        elementBytes = packedBytes;
        tailBytes = repacked || guestStride == 0 ? 0 : Math.floorMod(origin - state.elementEnd[stream], guestStride);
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
