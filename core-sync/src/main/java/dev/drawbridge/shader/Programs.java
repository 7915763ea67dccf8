package dev.drawbridge.shader;

import dev.drawbridge.ShaderException;
import dev.drawbridge.plan.Batches;
import dev.drawbridge.plan.Paths;
import dev.drawbridge.spi.ProgramSource;
import dev.drawbridge.spi.ShaderInterface;
import dev.drawbridge.spi.Slots;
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
    private static final String INTERLOCK_EXTENSIONS = """
            #extension GL_ARB_fragment_shader_interlock : require
            #extension GL_EXT_demote_to_helper_invocation : require
            #extension GL_EXT_shader_image_load_formatted : require
            """;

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
        boolean inPass = paths.ownPixels != Paths.OwnPixels.SNAPSHOTS;
        GpuProgram program = compile(source, inPass ? OwnPixelSource.ATTACHMENT : OwnPixelSource.SNAPSHOT, 0);
        live.add(program);
        return program;
    }

    /** The mask names the colours that a variant which reads storage must store. */
    private GpuProgram compile(ProgramSource source, OwnPixelSource ownPixels, int colorMask) {
        List<ShaderStage> stages =
                source.isCompute() ? List.of(ShaderStage.COMPUTE) : List.of(ShaderStage.VERTEX, ShaderStage.FRAGMENT);
        List<int[]> spirv = new ArrayList<>(source.spirv());
        for (int i = 0; i < source.glsl().size(); i++) {
            spirv.add(device.compile(
                    stages.get(i), complete(stages.get(i), source.glsl().get(i), ownPixels, colorMask)));
        }
        ShaderInterface shaders = Reflection.of(stages, spirv, ownPixels);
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
                ownPixels,
                other -> compile(source, other, shaders.colorMask),
                paths.renderScale,
                tally);
    }

    private static String complete(ShaderStage stage, String glsl, OwnPixelSource ownPixels, int colorMask) {
        if (glsl.stripLeading().startsWith("#version")) {
            throw new ShaderException(
                    "leave out the #version line: shaders are GLSL 4.50, and the prelude comes first");
        }
        boolean interlocked = stage == ShaderStage.FRAGMENT && ownPixels == OwnPixelSource.STORAGE;
        StringBuilder source = new StringBuilder("#version 450\n").append(interlocked ? INTERLOCK_EXTENSIONS : "");
        // Extensions must be named before the prelude's declarations.
        glsl.lines()
                .filter(Programs::namesExtension)
                .forEach(line -> source.append(line).append('\n'));
        source.append("#define DB_%s\n#define DB_OWN_PIXELS_%s\n".formatted(stage, ownPixels));
        source.append(PRELUDE).append("#line 1\n");
        glsl.lines()
                .forEach(line -> source.append(namesExtension(line) ? "" : line).append('\n'));
        return source.append(interlocked ? interlockedMain(colorMask) : "").toString();
    }

    private static String interlockedMain(int colorMask) {
        StringBuilder stores = new StringBuilder();
        for (int rest = colorMask; rest != 0; rest = Slots.rest(rest)) {
            stores.append("db_store_").append(Slots.first(rest)).append("(); ");
        }
        return """
                #undef main
                layout(pixel_interlock_ordered) in;
                void main() { beginInvocationInterlockARB(); db_main(); %s endInvocationInterlockARB(); }
                """.formatted(stores);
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
