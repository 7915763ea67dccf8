package dev.drawbridge.shader;

import dev.drawbridge.Counter;
import dev.drawbridge.spi.CompiledProgram;
import dev.drawbridge.spi.ShaderInterface;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.Device;
import dev.drawbridge.spi.device.DevicePipeline;
import dev.drawbridge.spi.device.DeviceProgram;
import dev.drawbridge.spi.device.DeviceResource;
import dev.drawbridge.spi.device.GraphicsPipeline;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A program on the device, and the owner of every pipeline made from it. */
public final class GpuProgram implements CompiledProgram, DeviceResource {
    public final DeviceProgram program;
    public final ShaderInterface shaders;

    private final Device device;
    private final Supplier<GpuProgram> compileForSnapshots;
    private @Nullable GpuProgram forSnapshots;
    private final int renderScale;
    private final Tally tally;
    private final Map<GraphicsPipeline, DevicePipeline> graphics = new HashMap<>();
    private final Int2ObjectOpenHashMap<DevicePipeline> compute = new Int2ObjectOpenHashMap<>();

    GpuProgram(
            Device device,
            DeviceProgram program,
            ShaderInterface shaders,
            Supplier<GpuProgram> compileForSnapshots,
            int renderScale,
            Tally tally) {
        this.compileForSnapshots = compileForSnapshots;
        this.device = device;
        this.program = program;
        this.shaders = shaders;
        this.renderScale = renderScale;
        this.tally = tally;
    }

    @Override
    public ShaderInterface shaderInterface() {
        return shaders;
    }

    /** Returns the variant that reads own pixels from snapshots. */
    public GpuProgram readingSnapshots() {
        if (!shaders.ownPixelsAreAttachments) {
            return this;
        }
        if (forSnapshots == null) {
            forSnapshots = compileForSnapshots.get();
        }
        return forSnapshots;
    }

    public DevicePipeline pipeline(GraphicsPipeline description) {
        return graphics.computeIfAbsent(description, absent -> counted(device.createPipeline(absent)));
    }

    public DevicePipeline computePipeline(int scaledTextureMask) {
        DevicePipeline pipeline = compute.get(scaledTextureMask);
        if (pipeline == null) {
            pipeline = counted(device.createComputePipeline(program, renderScale, scaledTextureMask));
            compute.put(scaledTextureMask, pipeline);
        }
        return pipeline;
    }

    private DevicePipeline counted(DevicePipeline pipeline) {
        tally.count(Counter.PIPELINES);
        return pipeline;
    }

    @Override
    public void destroy() {
        graphics.values().forEach(DevicePipeline::destroy);
        compute.values().forEach(DevicePipeline::destroy);
        program.destroy();
        if (forSnapshots != null) {
            forSnapshots.destroy();
        }
    }
}
