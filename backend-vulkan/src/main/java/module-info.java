import org.jspecify.annotations.NullMarked;

/** Runs the planner's output on a Vulkan device. */
@NullMarked
module dev.drawbridge.vulkan {
    requires transitive dev.drawbridge.core;
    requires it.unimi.dsi.fastutil.core;
    requires org.lwjgl.shaderc;
    requires org.lwjgl.spvc;
    requires org.lwjgl.vma;
    requires org.lwjgl.vulkan;
    requires org.slf4j;

    exports dev.drawbridge.vulkan;
    exports dev.drawbridge.vulkan.internal to
            dev.drawbridge.metal;

    provides dev.drawbridge.spi.BackendProvider with
            dev.drawbridge.vulkan.internal.VulkanProvider;
}
