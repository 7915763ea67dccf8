package dev.drawbridge.shader;

import static org.lwjgl.util.spvc.Spv.SpvDecorationBinding;
import static org.lwjgl.util.spvc.Spv.SpvDecorationDescriptorSet;
import static org.lwjgl.util.spvc.Spvc.SPVC_RESOURCE_TYPE_SAMPLED_IMAGE;
import static org.lwjgl.util.spvc.Spvc.SPVC_RESOURCE_TYPE_SEPARATE_IMAGE;
import static org.lwjgl.util.spvc.Spvc.SPVC_RESOURCE_TYPE_SEPARATE_SAMPLERS;
import static org.lwjgl.util.spvc.Spvc.SPVC_RESOURCE_TYPE_STORAGE_BUFFER;
import static org.lwjgl.util.spvc.Spvc.SPVC_RESOURCE_TYPE_STORAGE_IMAGE;
import static org.lwjgl.util.spvc.Spvc.SPVC_RESOURCE_TYPE_SUBPASS_INPUT;
import static org.lwjgl.util.spvc.Spvc.SPVC_RESOURCE_TYPE_UNIFORM_BUFFER;

import dev.drawbridge.format.Limits;
import dev.drawbridge.shader.CrossModule.Variable;
import dev.drawbridge.spi.ShaderInterface;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A variable with a binding that an entry point uses. One that is no array has one element. */
record Descriptor(int id, Kind kind, int set, int binding, boolean isArray, long elements) {
    enum Kind {
        UNIFORMS(ShaderInterface.UNIFORM_BINDING, Limits.UNIFORM_SLOTS, SPVC_RESOURCE_TYPE_UNIFORM_BUFFER),
        STORAGE(ShaderInterface.STORAGE_BINDING, Limits.STORAGE_SLOTS, SPVC_RESOURCE_TYPE_STORAGE_BUFFER),
        TEXTURE(ShaderInterface.TEXTURE_BINDING, Limits.TEXTURE_SLOTS, SPVC_RESOURCE_TYPE_SAMPLED_IMAGE),
        SEPARATE_IMAGE(ShaderInterface.TEXTURE_BINDING, Limits.TEXTURE_SLOTS, SPVC_RESOURCE_TYPE_SEPARATE_IMAGE),
        SAMPLER(ShaderInterface.TEXTURE_BINDING, Limits.TEXTURE_SLOTS, SPVC_RESOURCE_TYPE_SEPARATE_SAMPLERS),
        STORAGE_IMAGE(ShaderInterface.IMAGE_BINDING, Limits.IMAGE_SLOTS, SPVC_RESOURCE_TYPE_STORAGE_IMAGE),
        INPUT_ATTACHMENT(ShaderInterface.OWN_PIXEL_BINDING, Limits.TARGET_SLOTS, SPVC_RESOURCE_TYPE_SUBPASS_INPUT);

        /** The prelude's binding of slot 0. */
        final int firstBinding;

        final int slots;
        private final int resourceType;

        Kind(int firstBinding, int slots, int resourceType) {
            this.firstBinding = firstBinding;
            this.slots = slots;
            this.resourceType = resourceType;
        }
    }

    static List<Descriptor> usedBy(int[] words) {
        List<Descriptor> used = new ArrayList<>();
        try (CrossModule module = new CrossModule(words)) {
            for (Kind kind : Kind.values()) {
                for (Variable variable : module.used(kind.resourceType)) {
                    int set = module.decoration(variable.id(), SpvDecorationDescriptorSet);
                    int binding = module.decoration(variable.id(), SpvDecorationBinding);
                    used.add(new Descriptor(
                            variable.id(),
                            kind,
                            set,
                            binding,
                            variable.type().isArray(),
                            variable.type().elements()));
                }
            }
        }
        return used;
    }

    @Override
    public String toString() {
        return "the %s at set %d, binding %d"
                .formatted(kind.name().toLowerCase(Locale.ROOT).replace('_', ' '), set, binding);
    }
}
