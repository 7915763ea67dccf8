package dev.drawbridge.vulkan.internal;

import static org.lwjgl.vulkan.EXTDebugUtils.VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT;

/** The layer's messages that point to no fault, each with its evidence. They are logged for debugging, and not counted. */
final class HarmlessMessages {
    private HarmlessMessages() {}

    /**
     * Layer 1.3.239 follows every copy of an image in the general layout with a performance warning. The specification
     * lists that layout for every transfer command, and layer 1.4.341 says nothing. A wrong layout is a validity error.
     */
    static boolean isAdviceOnLayout(int types, String message) {
        return types == VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT
                && message.endsWith("_OPTIMAL instead of GENERAL.");
    }
}
