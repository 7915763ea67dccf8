package dev.drawbridge.shader;

import dev.drawbridge.Counter;
import dev.drawbridge.ShaderException;
import dev.drawbridge.spi.CompiledProgram;
import dev.drawbridge.spi.ShaderInterface;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.Device;
import dev.drawbridge.spi.device.DevicePipeline;
import dev.drawbridge.spi.device.DeviceProgram;
import dev.drawbridge.spi.device.DeviceResource;
import dev.drawbridge.spi.device.GraphicsPipeline;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** A program on the device, and the owner of every pipeline made from it. */
public final class GpuProgram implements CompiledProgram, DeviceResource {
    public final DeviceProgram program;
    public final ShaderInterface shaders;

    private final Device device;
    private final OwnPixelSource ownPixels;
    private final Function<OwnPixelSource, GpuProgram> compileVariant;
    private final Map<OwnPixelSource, GpuProgram> variants = new EnumMap<>(OwnPixelSource.class);
    private boolean storageRefused;
    private final int renderScale;
    private final Tally tally;
    private final Map<GraphicsPipeline, DevicePipeline> graphics = new HashMap<>();
    private final Int2ObjectOpenHashMap<DevicePipeline> compute = new Int2ObjectOpenHashMap<>();

    GpuProgram(
            Device device,
            DeviceProgram program,
            ShaderInterface shaders,
            OwnPixelSource ownPixels,
            Function<OwnPixelSource, GpuProgram> compileVariant,
            int renderScale,
            Tally tally) {
        this.ownPixels = ownPixels;
        this.compileVariant = compileVariant;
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

    /** Returns the variant that reads own pixels from a source, compiling it when first asked. */
    public GpuProgram reading(OwnPixelSource source) {
        return source == ownPixels || shaders.ownPixelMask == 0
                ? this
                : variants.computeIfAbsent(source, compileVariant);
    }

    /** Is false for a shader that declares a colour output without {@code DB_COLOR} and a literal slot. */
    public boolean canReadStorage() {
        if (!storageRefused) {
            try {
                reading(OwnPixelSource.STORAGE);
            } catch (ShaderException noSuchVariant) {
                storageRefused = true;
            }
        }
        return !storageRefused;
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
        variants.values().forEach(GpuProgram::destroy);
    }
}
