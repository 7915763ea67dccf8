package dev.drawbridge.spi;

import java.util.Arrays;

/** The draw state that needs no pipeline of its own. */
public final class DynamicState {

    /** x, y, width, height, minimum and maximum depth, in guest pixels; unused while the viewport follows the targets. */
    public final float[] viewport = new float[6];

    public boolean viewportFollowsTargets = true;
    public final float[] blendConstant = new float[4];
    public int frontStencilReference;
    public int backStencilReference;
    public float depthBiasConstant;
    public float depthBiasSlope;

    public boolean hasEmptyViewport() {
        return !viewportFollowsTargets && (viewport[2] == 0 || viewport[3] == 0);
    }

    /** Returns the {@linkplain Rects rectangle} from the origin to the viewport's far corner. */
    public long reach() {
        return Rects.ofEdges(0, 0, (long) Math.ceil(viewport[0] + viewport[2]), (long)
                Math.ceil(viewport[1] + Math.max(0, viewport[3])));
    }

    public void set(DynamicState other) {
        System.arraycopy(other.viewport, 0, viewport, 0, viewport.length);
        viewportFollowsTargets = other.viewportFollowsTargets;
        System.arraycopy(other.blendConstant, 0, blendConstant, 0, blendConstant.length);
        frontStencilReference = other.frontStencilReference;
        backStencilReference = other.backStencilReference;
        depthBiasConstant = other.depthBiasConstant;
        depthBiasSlope = other.depthBiasSlope;
    }

    public void reset() {

        viewportFollowsTargets = true;
        Arrays.fill(blendConstant, 0);
        frontStencilReference = 0;
        backStencilReference = 0;
        depthBiasConstant = 0;
        depthBiasSlope = 0;
    }
}
