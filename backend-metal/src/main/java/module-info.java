import org.jspecify.annotations.NullMarked;

/** Runs the planner's output on Metal, by way of Vulkan, and translates shaders to MSL. */
@NullMarked
module dev.drawbridge.metal {
    requires transitive dev.drawbridge.core;
    requires dev.drawbridge.vulkan;
    requires org.lwjgl.spvc;
    requires org.slf4j;

    exports dev.drawbridge.metal;

    provides dev.drawbridge.spi.BackendProvider with
            dev.drawbridge.metal.internal.MetalOnVulkan;
}
