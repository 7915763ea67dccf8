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
