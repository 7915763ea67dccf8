package dev.drawbridge.spi;

import dev.drawbridge.ByteSwap;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.Stencil;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.format.Limits;
import dev.drawbridge.format.Swaps;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The state that a draw's pipeline depends on, checked against the program and reduced to what the draw uses. There is
 * one instance for each distinct state, so engines compare by identity. Not changed once made.
 */
public final class PipelineState {
    /** A stream whose used attributes lie in {@code [elementStart, elementEnd)} of each element. */
    public record Stream(int number, int strideBytes, int elementStart, int elementEnd, boolean perInstance) {}

    /** The attributes that the program reads. */
    public final List<VertexLayout.Attribute> attributes = new ArrayList<>();

    /** By location; little-endian where there is no such attribute. */
    public final ByteSwap[] swaps = new ByteSwap[Limits.ATTRIBUTES];

    public int streamMask;
    public int instanceStreamMask;
    /** For {@link dev.drawbridge.Primitive#RECTANGLES}, the locations that span them; 0 for other primitives. */
    public int cornerMask;

    /** Whether the shader forms rectangles. An engine then gets a strip of four, with an instance for each pair of vertices. */
    public boolean pairsVertices;

    /** The streams in use, by rising number. */
    public Stream[] streams = {};

    public final int[] strideBytes = new int[Limits.VERTEX_STREAMS];

    /** Where in each stream's element the first used attribute starts, and where the last ends. */
    public final int[] elementStart = new int[Limits.VERTEX_STREAMS];

    public final int[] elementEnd = new int[Limits.VERTEX_STREAMS];

    /** The targets that the draw reads or writes, depth at {@link Limits#DEPTH_SLOT}. */
    public int targetMask;

    public int writtenTargetMask;

    /** How many samples a pixel of those targets has; 1 if there are none. */
    public int samples = 1;
    /** Blends of unwritten targets have write mask 0, and the tests are only of what the targets have. */
    public final PipelineKey key;

    /** The engine's own notes on this state. */
    public @Nullable Object engineState;

    public PipelineState(PipelineKey key) {
        this.key = key;
        Arrays.fill(swaps, ByteSwap.NONE);
    }

    /** Returns how many guest bytes an attribute takes up. */
    public int sizeBytes(VertexLayout.Attribute attribute) {
        return (int) Swaps.roundUp(attribute.format().sizeBytes(), swaps[attribute.location()]);
    }

    /** Says whether the draw has a test of a stencil that lives in colour target 0. */
    public boolean testsAlphaStencil() {
        DepthStencil tests = key.depthStencil();
        return key.alphaStencilBits() != 0
                && !(tests.front().equals(Stencil.OFF) && tests.back().equals(Stencil.OFF));
    }
}
