package dev.drawbridge.shader;

import dev.drawbridge.LogicOp;
import dev.drawbridge.Options;
import dev.drawbridge.ShaderException;
import dev.drawbridge.plan.Batches;
import dev.drawbridge.plan.Paths;
import dev.drawbridge.spi.ProgramSource;
import dev.drawbridge.spi.ShaderInterface;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.Device;
import dev.drawbridge.spi.device.Feature;
import dev.drawbridge.spi.device.ShaderStage;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Compiles programs and owns them, with their pipelines. */
public final class Programs {
    private final Device device;
    private final Batches batches;
    private final Paths paths;
    private final PipelineBuilder builder;
    private final Set<GpuProgram> live = new HashSet<>();

    public Programs(Device device, Batches batches, Paths paths, Options options, Tally tally) {
        this.device = device;
        this.batches = batches;
        this.paths = paths;
        builder = new PipelineBuilder(device, options, tally);
    }

    /** Returns the text of one of the library's own shaders. */
    public static String resource(String name) {
        try (InputStream text = Objects.requireNonNull(Programs.class.getResourceAsStream(name), name)) {
            return new String(text.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }

    public GpuProgram compile(ProgramSource source) {
        boolean inPass = paths.ownPixels != Paths.OwnPixels.SNAPSHOTS;
        GpuProgram program =
                compile(source, Variant.plain(inPass ? OwnPixelSource.ATTACHMENT : OwnPixelSource.SNAPSHOT));
        live.add(program);
        return program;
    }

    private GpuProgram compile(ProgramSource source, Variant variant) {
        if (variant.logicOp() != LogicOp.COPY && source.glsl().isEmpty()) {
            throw new ShaderException("raw SPIR-V gets no variants");
        }
        List<ShaderStage> stages =
                source.isCompute() ? List.of(ShaderStage.COMPUTE) : List.of(ShaderStage.VERTEX, ShaderStage.FRAGMENT);
        List<int[]> spirv = new ArrayList<>(source.spirv());
        for (int i = 0; i < source.glsl().size(); i++) {
            spirv.add(device.compile(stages.get(i), Prelude.around(source.glsl().get(i), stages.get(i), variant)));
        }
        ShaderInterface shaders = Reflection.of(stages, spirv, variant.ownPixels());
        if (shaders.ownPixelMask != 0 && source.glsl().isEmpty()) {
            throw new ShaderException(
                    "only GLSL can read its own pixel, since the way differs from one device to the next");
        }
        for (int bytes : shaders.uniformBytes) {
            if (bytes > paths.device.maxUniformBytes()) {
                throw new ShaderException("a uniform block has %d bytes, beyond this device's limit of %d"
                        .formatted(bytes, paths.device.maxUniformBytes()));
            }
        }
        if (shaders.hasSecondColor && !device.supports(Feature.SECOND_COLOR)) {
            throw new ShaderException("the fragment shader has a second colour, which this device cannot blend with");
        }
        return new GpuProgram(
                device.createProgram(spirv, shaders), shaders, variant, other -> compile(source, other), builder);
    }

    public void release(GpuProgram program) {
        live.remove(program);
        batches.retire(program, 0);
    }

    public void close() {
        live.forEach(GpuProgram::destroy);
        live.clear();
        builder.close();
    }
}
