package dev.drawbridge.record;

import dev.drawbridge.Blend;
import dev.drawbridge.Cull;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.Format;
import dev.drawbridge.LogicOp;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.Winding;
import dev.drawbridge.spi.Limits;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The state that pipelines depend on, as the emulator set it. A {@link #copy} serves as a key. */
final class FixedState {
    static final int UNBOUND = -1;

    VertexLayout layout = VertexLayout.EMPTY;
    final int[] strideBytes = new int[Limits.VERTEX_STREAMS];
    final @Nullable Format[] formats = new Format[Limits.TARGET_SLOTS];
    final Blend[] blends = new Blend[Limits.COLOR_SLOTS];
    DepthStencil depthStencil = DepthStencil.OFF;
    boolean depthClamp;
    Cull cull = Cull.NONE;
    Winding front = Winding.COUNTER_CLOCKWISE;
    LogicOp logicOp = LogicOp.COPY;
    boolean rectangles;

    private long version;

    /** The sum of each field's distance from its first value, so that a change costs one term and not all. */
    private int hash;

    FixedState() {
        Arrays.fill(strideBytes, UNBOUND);
        Arrays.fill(blends, Blend.OFF);
    }

    /** Leaves the formats, which follow the targets. */
    void reset() {
        layout(VertexLayout.EMPTY);
        depthStencil(DepthStencil.OFF);
        depthClamp(false);
        logicOp(LogicOp.COPY);
        cull(Cull.NONE, Winding.COUNTER_CLOCKWISE);
        for (int slot = 0; slot < blends.length; slot++) {
            blend(slot, Blend.OFF);
        }
        for (int stream = 0; stream < strideBytes.length; stream++) {
            stride(stream, UNBOUND);
        }
    }

    /** Changes whenever a field does. */
    long version() {
        return version;
    }

    void layout(VertexLayout next) {
        layout = changed(0, layout, next);
    }

    void depthStencil(DepthStencil next) {
        depthStencil = changed(1, depthStencil, next);
    }

    void depthClamp(boolean next) {
        depthClamp = changed(2, depthClamp, next);
    }

    void cull(Cull nextCull, Winding nextFront) {
        cull = changed(3, cull, nextCull);
        front = changed(4, front, nextFront);
    }

    void logicOp(LogicOp next) {
        logicOp = changed(5, logicOp, next);
    }

    void rectangles(boolean next) {
        if (next != rectangles) {
            rectangles = changed(6, rectangles, next);
        }
    }

    void blend(int slot, Blend next) {
        blends[slot] = changed(8 + slot, blends[slot], next);
    }

    void format(int slot, @Nullable Format next) {
        if (next != formats[slot]) {
            rehash(16 + slot, Objects.hashCode(formats[slot]), Objects.hashCode(next));
            formats[slot] = next;
        }
    }

    void stride(int stream, int next) {
        if (next != strideBytes[stream]) {
            rehash(32 + stream, strideBytes[stream], next);
            strideBytes[stream] = next;
        }
    }

    private <T> T changed(int field, T old, T next) {
        if (next == old || next.equals(old)) {
            return old;
        }
        rehash(field, old.hashCode(), next.hashCode());
        return next;
    }

    private void rehash(int field, int oldHash, int newHash) {
        hash += HashCommon.murmurHash3(newHash * 64 + field) - HashCommon.murmurHash3(oldHash * 64 + field);
        version++;
    }

    FixedState copy() {
        FixedState copy = new FixedState();
        copy.layout = layout;
        System.arraycopy(strideBytes, 0, copy.strideBytes, 0, strideBytes.length);
        System.arraycopy(formats, 0, copy.formats, 0, formats.length);
        System.arraycopy(blends, 0, copy.blends, 0, blends.length);
        copy.depthStencil = depthStencil;
        copy.depthClamp = depthClamp;
        copy.cull = cull;
        copy.front = front;
        copy.logicOp = logicOp;
        copy.rectangles = rectangles;
        copy.hash = hash;
        return copy;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FixedState that
                && depthClamp == that.depthClamp
                && cull == that.cull
                && front == that.front
                && logicOp == that.logicOp
                && rectangles == that.rectangles
                && Objects.equals(layout, that.layout)
                && Objects.equals(depthStencil, that.depthStencil)
                && Arrays.equals(strideBytes, that.strideBytes)
                && Arrays.equals(formats, that.formats)
                && Arrays.equals(blends, that.blends);
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
