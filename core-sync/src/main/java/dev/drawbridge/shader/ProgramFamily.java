package dev.drawbridge.shader;

import dev.drawbridge.spi.ProgramSource;
import dev.drawbridge.spi.device.DeviceResource;
import dev.drawbridge.spi.device.GraphicsPipeline;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** One program's source, and the owner of the variants compiled from it. */
final class ProgramFamily implements DeviceResource {
    final PipelineBuilder builder;

    private final ProgramSource source;
    private final ProgramCompiler compiler;
    private final Consumer<Recipe> notePipeline;
    private final Map<Variant, GpuProgram> variants = new HashMap<>();

    ProgramFamily(
            ProgramSource source, ProgramCompiler compiler, PipelineBuilder builder, Consumer<Recipe> notePipeline) {
        this.source = source;
        this.compiler = compiler;
        this.builder = builder;
        this.notePipeline = notePipeline;
    }

    boolean isGlsl() {
        return !source.glsl().isEmpty();
    }

    boolean fragmentMentions(String name) {
        return source.glsl().size() > 1 && source.glsl().get(1).contains(name);
    }

    GpuProgram get(Variant variant) {
        GpuProgram program = variants.get(variant);
        if (program == null) {
            program = variant.pushesUniforms()
                    ? compiler.pushUniforms(get(variant.pushingUniforms(false)), variant)
                    : compiler.compile(source, variant, this);
            variants.put(variant, program);
        }
        return program;
    }

    PipelineBuild start(Variant variant, GraphicsPipeline description) {
        notePipeline.accept(new Recipe(variant, description));
        return builder.start(description);
    }

    void warm(Recipe recipe) {
        GpuProgram variant = get(recipe.variant());
        variant.pipeline(recipe.pipeline().with(variant.program));
    }

    @Override
    public void destroy() {
        variants.values().forEach(GpuProgram::destroy);
    }
}
