package dev.drawbridge.record;

import dev.drawbridge.Format;
import dev.drawbridge.Surface;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.format.Limits;
import dev.drawbridge.spi.PackedFields;
import dev.drawbridge.spi.PipelineKey;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** All that a {@link PipelineState} depends on beside the program. A {@link #copy} serves as a key. Setters say whether they made a change. */
@SuppressWarnings("EnumOrdinal") // The fields never leave this process.
final class FixedState {
    static final int UNBOUND = -1;

    // The first bit of each field. Zero stands for what is not bound.
    private static final int STRIDES = 0;
    private static final int FORMATS = STRIDES + Limits.VERTEX_STREAMS * Integer.SIZE;
    private static final int SAMPLES = FORMATS + Limits.TARGET_SLOTS * Byte.SIZE;
    private static final int RECTANGLES = SAMPLES + Limits.TARGET_SLOTS * Byte.SIZE;

    private static final int ODD_START = RECTANGLES + 1;

    final PipelineKey key;
    VertexLayout layout = VertexLayout.EMPTY;
    private final PackedFields fields;

    FixedState() {
        this(new PipelineKey(), new PackedFields(ODD_START + 1));
    }

    private FixedState(PipelineKey key, PackedFields fields) {
        this.key = key;
        this.fields = fields;
    }

    /** Leaves the formats and samples, which follow the targets. */
    void reset() {
        key.reset();
        layout(VertexLayout.EMPTY);
        for (int stream = 0; stream < Limits.VERTEX_STREAMS; stream++) {
            strideBytes(stream, UNBOUND);
        }
    }

    @SuppressWarnings("ReferenceEquality") // Only saves the comparison.
    boolean layout(VertexLayout next) {
        if (next == layout || next.equals(layout)) {
            return false;
        }
        layout = next;
        return true;
    }

    boolean strideBytes(int stream, int bytes) {
        return fields.set(STRIDES + stream * Integer.SIZE, Integer.SIZE, bytes + 1L);
    }

    int strideBytes(int stream) {
        return (int) fields.get(STRIDES + stream * Integer.SIZE, Integer.SIZE) - 1;
    }

    void target(int slot, @Nullable Surface surface) {
        fields.set(
                FORMATS + slot * Byte.SIZE,
                Byte.SIZE,
                surface == null ? 0 : surface.format().ordinal() + 1);
        fields.set(SAMPLES + slot * Byte.SIZE, Byte.SIZE, surface == null ? 0 : surface.samples());
    }

    int samples(int slot) {
        return (int) fields.get(SAMPLES + slot * Byte.SIZE, Byte.SIZE);
    }

    @Nullable
    Format format(int slot) {
        int number = (int) fields.get(FORMATS + slot * Byte.SIZE, Byte.SIZE);
        return number == 0 ? null : Format.values()[number - 1];
    }

    /** Returns the target that the stencil lives in. */
    int stencilSlot() {
        return key.alphaStencilBits() == 0 ? Limits.DEPTH_SLOT : 0;
    }

    /** Rectangles that start at an odd vertex pair their vertices otherwise. */
    boolean rectangles(boolean draws, boolean startOdd) {
        return fields.set(RECTANGLES, 2, !draws ? 0 : startOdd ? 3 : 1);
    }

    boolean startOdd() {
        return fields.get(ODD_START, 1) != 0;
    }

    boolean rectangles() {
        return fields.get(RECTANGLES, 1) != 0;
    }

    FixedState copy() {
        FixedState copy = new FixedState(key.copy(), fields.copy());
        copy.layout = layout;
        return copy;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FixedState that
                && key.equals(that.key)
                && fields.equals(that.fields)
                && Objects.equals(layout, that.layout);
    }

    @Override
    public int hashCode() {
        return (key.hashCode() * 31 + fields.hashCode()) * 31 + layout.hashCode();
    }
}
