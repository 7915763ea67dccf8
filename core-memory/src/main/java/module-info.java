import org.jspecify.annotations.NullMarked;

/** Guest memory as the GPU sees it. */
@NullMarked
module dev.drawbridge.memory {
    requires static transitive org.jspecify;
    requires it.unimi.dsi.fastutil.core;
    requires org.lwjgl;

    exports dev.drawbridge.memory;
    exports dev.drawbridge.memory.internal to
            dev.drawbridge.core,
            dev.drawbridge.vulkan,
            dev.drawbridge.metal,
            dev.drawbridge.agx;
}
