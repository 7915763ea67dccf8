package dev.drawbridge;

import org.jspecify.annotations.Nullable;

/** The depth and stencil tests. An immutable value. A test whose target is missing passes. */
public final class DepthStencil {
    /** Tests nothing and writes nothing. */
    public static final DepthStencil OFF = depth(Compare.ALWAYS, false);

    private final Compare depthCompare;
    private final boolean writesDepth;
    private final Stencil front;
    private final Stencil back;
    private final int hash;

    private DepthStencil(Compare depthCompare, boolean writesDepth, Stencil front, Stencil back) {
        this.depthCompare = depthCompare;
        this.writesDepth = writesDepth;
        this.front = front;
        this.back = back;
        this.hash = Hashes.of(depthCompare, writesDepth, front, back);
    }

    /** Tests depth, stores it where the test passes if {@code write} is set, and has no stencil test. */
    public static DepthStencil depth(Compare compare, boolean write) {
        return new DepthStencil(compare, write, Stencil.OFF, Stencil.OFF);
    }

    /** Sets the stencil tests. Points and lines take that of the front faces. */
    public DepthStencil withStencil(Stencil frontFaces, Stencil backFaces) {
        return new DepthStencil(depthCompare, writesDepth, frontFaces, backFaces);
    }

    public Compare depthCompare() {
        return depthCompare;
    }

    public boolean writesDepth() {
        return writesDepth;
    }

    public Stencil front() {
        return front;
    }

    public Stencil back() {
        return back;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DepthStencil that
                && hash == that.hash
                && depthCompare == that.depthCompare
                && writesDepth == that.writesDepth
                && front.equals(that.front)
                && back.equals(that.back);
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
