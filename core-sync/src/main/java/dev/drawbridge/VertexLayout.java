package dev.drawbridge;

import dev.drawbridge.format.Limits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Which shader inputs lie where in the vertex streams. An immutable value; strides are given with the streams. */
public final class VertexLayout {
    private static final int SWAP_BITS = 2;
    private static final List<ByteSwap> SWAPS_BY_MASK =
            List.of(ByteSwap.NONE, ByteSwap.IN_16, ByteSwap.HALVES, ByteSwap.IN_32);

    /** No attributes: the start of every layout, and enough for a shader that uses only {@code gl_VertexIndex}. */
    public static final VertexLayout EMPTY = new VertexLayout(List.of(), 0, 0, 0, 0);

    /** The shader's {@code layout(location = ...) in}, found at an offset in each element of a stream. */
    public record Attribute(int location, int stream, int offsetBytes, VertexFormat format) {}

    private final List<Attribute> attributes;
    private final int instanceStreams;
    private final int corners;
    private final int ofFirstVertex;

    /** Two bits for each location: the mask of its swap. */
    private final int swaps;

    private final int hash;

    /** All of the above, to compare: an emulator may make an equal layout for every draw. */
    private final long[] packed;

    @SuppressWarnings("EnumOrdinal") // The numbers never leave this object.
    private VertexLayout(List<Attribute> attributes, int instanceStreams, int corners, int ofFirstVertex, int swaps) {
        this.swaps = swaps;
        this.ofFirstVertex = ofFirstVertex;
        this.attributes = attributes;
        this.corners = corners;
        this.instanceStreams = instanceStreams;
        this.hash = Hashes.of(attributes, instanceStreams, corners, ofFirstVertex, swaps);
        packed = new long[attributes.size() + 2];
        for (int index = 0; index < attributes.size(); index++) {
            Attribute attribute = attributes.get(index);
            packed[index] = pack(
                    attribute.offsetBytes(),
                    attribute.location() * Limits.VERTEX_STREAMS + attribute.stream(),
                    attribute.format().ordinal());
        }
        packed[attributes.size()] = pack(instanceStreams, corners, ofFirstVertex);
        packed[attributes.size() + 1] = swaps;
    }

    /** The last two have at most 16 bits. */
    private static long pack(long first, long second, long third) {
        return (first << Integer.SIZE) | (second << Short.SIZE) | third;
    }

    /** Lays out locations 0, 1, 2 and so on one after another in stream 0, with no gaps. */
    public static VertexLayout of(VertexFormat... formats) {
        VertexLayout layout = EMPTY;
        int offsetBytes = 0;
        for (int location = 0; location < formats.length; location++) {
            layout = layout.with(location, 0, offsetBytes, formats[location]);
            offsetBytes += formats[location].sizeBytes();
        }
        return layout;
    }

    /** Adds an attribute, or replaces the one at its location. */
    public VertexLayout with(int location, int stream, int offsetBytes, VertexFormat format) {
        Limits.checkSlot("attribute location", location, Limits.ATTRIBUTES);
        Limits.checkSlot("vertex stream", stream, Limits.VERTEX_STREAMS);
        Limits.check("attribute offset", offsetBytes, 0, Limits.STRIDE_BYTES);
        List<Attribute> changed = new ArrayList<>(attributes);
        changed.removeIf(attribute -> attribute.location() == location);
        changed.add(new Attribute(location, stream, offsetBytes, Objects.requireNonNull(format, "format")));
        changed.sort(Comparator.comparingInt(Attribute::location));
        return new VertexLayout(List.copyOf(changed), instanceStreams, corners, ofFirstVertex, swaps);
    }

    /** Makes a stream advance once for each instance instead of each vertex. */
    public VertexLayout withInstanceStream(int stream) {
        Limits.checkSlot("vertex stream", stream, Limits.VERTEX_STREAMS);
        return new VertexLayout(attributes, instanceStreams | 1 << stream, corners, ofFirstVertex, swaps);
    }

    /** Sets the byte order at some locations, in inline vertices too. An attribute takes up whole units, from its offset on. */
    public VertexLayout withSwap(ByteSwap swap, int... locations) {
        int changed = swaps;
        for (int location : locations) {
            changed ^= (swap(location).mask() ^ swap.mask()) << (SWAP_BITS * location);
        }
        return new VertexLayout(attributes, instanceStreams, corners, ofFirstVertex, changed);
    }

    /** Gives each attribute so far the swap that makes its components big-endian. */
    public VertexLayout bigEndian() {
        VertexLayout layout = this;
        for (Attribute attribute : attributes) {
            layout = layout.withSwap(SWAPS_BY_MASK.get(attribute.format().alignmentBytes() - 1), attribute.location());
        }
        return layout;
    }

    /**
     * Names the attributes, such as position and texture coordinates, that span {@link Primitive#RECTANGLES}. Each corner
     * takes their first component from the vertex in its column and their second from the vertex in its row. All other
     * components and attributes are the second vertex's, and the shader cannot read {@code gl_VertexIndex}. Other primitives ignore this.
     */
    public VertexLayout withCorners(int... locations) {
        return new VertexLayout(attributes, instanceStreams, maskOf(locations), 0, swaps);
    }

    /**
     * Has the vertex shader form the corners of {@link Primitive#RECTANGLES}, in place of {@link #withCorners}. It sees both
     * vertices: these attributes are the first one's, and all others the second's. It runs for each corner, which {@code dbCorner()}
     * names. Such a draw has one instance and no instance stream. Other primitives ignore this.
     */
    public VertexLayout withFirstVertex(int... locations) {
        return new VertexLayout(attributes, instanceStreams, 0, maskOf(locations), swaps);
    }

    private static int maskOf(int[] locations) {
        int mask = 0;
        for (int location : locations) {
            Limits.checkSlot("attribute location", location, Limits.ATTRIBUTES);
            mask |= 1 << location;
        }
        return mask;
    }

    /** Returns the attributes by rising location. */
    public List<Attribute> attributes() {
        return attributes;
    }

    public ByteSwap swap(int location) {
        Limits.checkSlot("attribute location", location, Limits.ATTRIBUTES);
        return SWAPS_BY_MASK.get(swaps >>> (SWAP_BITS * location) & 3);
    }

    /** Says whether {@link #withInstanceStream} named a stream. */
    public boolean isInstanceStream(int stream) {
        Limits.checkSlot("vertex stream", stream, Limits.VERTEX_STREAMS);
        return (instanceStreams >> stream & 1) != 0;
    }

    /** Says whether the last {@link #withCorners} named a location. */
    public boolean isCorner(int location) {
        Limits.checkSlot("attribute location", location, Limits.ATTRIBUTES);
        return (corners >> location & 1) != 0;
    }

    /** Says whether the last {@link #withFirstVertex} named a location. */
    public boolean isOfFirstVertex(int location) {
        Limits.checkSlot("attribute location", location, Limits.ATTRIBUTES);
        return (ofFirstVertex >> location & 1) != 0;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof VertexLayout that && hash == that.hash && Arrays.equals(packed, that.packed);
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
