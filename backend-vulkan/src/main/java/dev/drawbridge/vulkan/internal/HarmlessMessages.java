package dev.drawbridge.vulkan.internal;

import org.jspecify.annotations.Nullable;

/** The layer's messages that point to no fault, each with its evidence. They are logged for debugging, and not counted. */
final class HarmlessMessages {
    /** The pass being encoded. The layer speaks of a command from inside that command, on the same thread. */
    @Nullable
    PassFamily openPass;

    boolean includes(String id, String message) {
        PassFamily pass = openPass;
        return isAdviceOnLayout(id, message)
                || isUnusedOutput(id)
                || isLookUpByLwjgl(id)
                || (pass != null && pass.ordered && isHazardOfOwnPixelRead(id, message))
                || (pass != null && pass.ordersDepth && isHazardOfClearingReadDepth(id, message))
                || (pass != null && pass.shape.sampledMask() != 0 && isHazardOfSamplingInPlace(id, message));
    }

    /**
     * Layer 1.3.239 follows every copy of an image in the general layout with a performance warning. The specification
     * lists that layout for every transfer command, and layer 1.4.341 says nothing. A wrong layout has another message.
     */
    private static boolean isAdviceOnLayout(String id, String message) {
        return id.endsWith("InvalidImageLayout") && message.endsWith("_OPTIMAL instead of GENERAL.");
    }

    /**
     * A shader writes an output that no later stage or attachment takes, as any guest shader does in a depth-only pass.
     * The specification discards such a write, and the warning has no valid-usage id.
     */
    private static boolean isUnusedOutput(String id) {
        return id.endsWith("OutputNotConsumed");
    }

    /**
     * LWJGL looks up every function of every device extension through the device, and some video functions belong to the
     * instance. The specification has such a look-up return null, and we never call them. Seen with NVIDIA's driver 580.
     */
    private static boolean isLookUpByLwjgl(String id) {
        return id.equals("WARNING-vkGetDeviceProcAddr-device");
    }

    /**
     * Layer 1.4.341 asks for a barrier before and after an input attachment is read even in a subpass with
     * rasterization-order access, whose purpose is to need none. A barrier missing before the pass is still reported, for its
     * load operation.
     */
    private static boolean isHazardOfOwnPixelRead(String id, String message) {
        boolean drawsAfterReading = id.equals("SYNC-HAZARD-WRITE-AFTER-READ")
                && message.contains("writes to color attachment")
                && message.contains("prior read (VK_ACCESS_2_INPUT_ATTACHMENT_READ_BIT)");
        return drawsAfterReading
                || (id.equals("SYNC-HAZARD-READ-AFTER-WRITE")
                        && message.contains("VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT"));
    }

    /** The same where depth has that access too: a clear inside a pass is in rasterization order with its draws. */
    private static boolean isHazardOfClearingReadDepth(String id, String message) {
        return id.equals("SYNC-HAZARD-WRITE-AFTER-READ")
                && message.contains("vkCmdClearAttachments clears VK_IMAGE_ASPECT_DEPTH_BIT")
                && message.contains("prior read (VK_ACCESS_2_INPUT_ATTACHMENT_READ_BIT)");
    }

    /**
     * Neither layer knows which texels a shader samples, so both take it to read the whole image. The feedback loop layout
     * allows sampling texels that the pass does not write, and that the planner keeps to. Such a pass fences itself from
     * earlier work, so these hazards can only be with its own commands.
     */
    private static boolean isHazardOfSamplingInPlace(String id, String message) {
        boolean samplesAfterDrawing = id.equals("SYNC-HAZARD-READ-AFTER-WRITE")
                && message.contains("VK_IMAGE_LAYOUT_ATTACHMENT_FEEDBACK_LOOP_OPTIMAL_EXT");
        boolean drawsAfterSampling = id.equals("SYNC-HAZARD-WRITE-AFTER-READ");
        return (samplesAfterDrawing || drawsAfterSampling)
                && message.contains("SHADER_SAMPLED_READ")
                && message.contains("COLOR_ATTACHMENT_WRITE");
    }
}
