package dev.drawbridge.vulkan.internal;

import dev.drawbridge.spi.device.PassShape;
import dev.drawbridge.spi.device.RenderPass;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;

/** Keeps a family of render passes for each shape. */
final class RenderPasses {
    private final Gpu gpu;
    private final Map<PassShape, PassFamily> byValue = new HashMap<>();
    private final IdentityHashMap<PassShape, PassFamily> byInstance = new IdentityHashMap<>();

    RenderPasses(Gpu gpu, Teardown teardown) {
        this.gpu = gpu;
        teardown.add(() -> byValue.values().forEach(PassFamily::destroy));
    }

    /** Pipelines are prepared while another thread encodes. */
    synchronized PassFamily family(PassShape shape) {
        return byValue.computeIfAbsent(shape, missing -> new PassFamily(gpu, missing));
    }

    /** Finds the family without hashing the shape's map, which would allocate. */
    PassFamily familyOf(RenderPass pass) {
        PassFamily family = byInstance.get(pass.shape());
        if (family == null) {
            family = family(pass.shape());
            byInstance.put(pass.shape(), family);
        }
        return family;
    }
}
