package dev.drawbridge.shader;

import dev.drawbridge.ShaderException;
import dev.drawbridge.plan.Batches;
import dev.drawbridge.plan.Paths;
import dev.drawbridge.spi.ProgramSource;
import dev.drawbridge.spi.ShaderInterface;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.Device;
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
    private static final String PRELUDE = resource("prelude.glsl");

    private final Device device;
    private final Batches batches;
    private final Paths paths;
    private final Tally tally;
    private final Set<GpuProgram> live = new HashSet<>();

    public Programs(Device device, Batches batches, Paths paths, Tally tally) {
        this.device = device;
        this.batches = batches;
        this.paths = paths;
        this.tally = tally;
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
        GpuProgram program = compile(source, paths.ownPixels != Paths.OwnPixels.SNAPSHOTS);
        live.add(program);
        return program;
    }

    private GpuProgram compile(ProgramSource source, boolean ownPixelsAreAttachments) {
        List<ShaderStage> stages =
                source.isCompute() ? List.of(ShaderStage.COMPUTE) : List.of(ShaderStage.VERTEX, ShaderStage.FRAGMENT);
        List<int[]> spirv = new ArrayList<>(source.spirv());
        for (int i = 0; i < source.glsl().size(); i++) {
            spirv.add(device.compile(
                    stages.get(i), withPrelude(stages.get(i), source.glsl().get(i), ownPixelsAreAttachments)));
        }
        ShaderInterface shaders = Reflection.of(stages, spirv);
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
        return new GpuProgram(
                device,
                device.createProgram(spirv, shaders),
                shaders,
                () -> compile(source, false),
                paths.renderScale,
                tally);
    }

    private static String withPrelude(ShaderStage stage, String glsl, boolean ownPixelsAreAttachments) {
        if (glsl.stripLeading().startsWith("#version")) {
            throw new ShaderException(
                    "leave out the #version line: shaders are GLSL 4.50, and the prelude comes first");
        }
        StringBuilder source = new StringBuilder("#version 450\n");
        // Extensions must be named before the prelude's declarations.
        glsl.lines()
                .filter(Programs::namesExtension)
                .forEach(line -> source.append(line).append('\n'));
        source.append("#define DB_").append(stage).append('\n');
        if (ownPixelsAreAttachments) {
            source.append("#define DB_OWN_PIXELS_ARE_ATTACHMENTS\n");
        }
        source.append(PRELUDE).append("#line 1\n");
        glsl.lines()
                .forEach(line -> source.append(namesExtension(line) ? "" : line).append('\n'));
        return source.toString();
    }

    private static boolean namesExtension(String line) {
        return line.stripLeading().startsWith("#extension");
    }

    public void release(GpuProgram program) {
        live.remove(program);
        batches.retire(program, 0);
    }

    public void close() {
        live.forEach(GpuProgram::destroy);
        live.clear();
    }
}
