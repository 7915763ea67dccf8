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

    public void reset() {

        viewportFollowsTargets = true;
        Arrays.fill(blendConstant, 0);
        frontStencilReference = 0;
        backStencilReference = 0;
        depthBiasConstant = 0;
        depthBiasSlope = 0;
    }
}
