package dev.drawbridge.shader;

import static dev.drawbridge.shader.Spirv.BINDING;
import static dev.drawbridge.shader.Spirv.BUFFER_BLOCK;
import static dev.drawbridge.shader.Spirv.BUILT_IN;
import static dev.drawbridge.shader.Spirv.BUILT_IN_BASE_INSTANCE;
import static dev.drawbridge.shader.Spirv.BUILT_IN_BASE_VERTEX;
import static dev.drawbridge.shader.Spirv.BUILT_IN_FRAG_DEPTH;
import static dev.drawbridge.shader.Spirv.BUILT_IN_POINT_SIZE;
import static dev.drawbridge.shader.Spirv.BUILT_IN_PRIMITIVE_ID;
import static dev.drawbridge.shader.Spirv.BUILT_IN_SAMPLE_MASK;
import static dev.drawbridge.shader.Spirv.BUILT_IN_VERTEX_INDEX;
import static dev.drawbridge.shader.Spirv.CLASS_INPUT;
import static dev.drawbridge.shader.Spirv.CLASS_OUTPUT;
import static dev.drawbridge.shader.Spirv.CLASS_PUSH_CONSTANT;
import static dev.drawbridge.shader.Spirv.CLASS_STORAGE_BUFFER;
import static dev.drawbridge.shader.Spirv.CLASS_UNIFORM;
import static dev.drawbridge.shader.Spirv.CLASS_UNIFORM_CONSTANT;
import static dev.drawbridge.shader.Spirv.DESCRIPTOR_SET;
import static dev.drawbridge.shader.Spirv.DIM_2D;
import static dev.drawbridge.shader.Spirv.DIM_CUBE;
import static dev.drawbridge.shader.Spirv.FLAT;
import static dev.drawbridge.shader.Spirv.INDEX;
import static dev.drawbridge.shader.Spirv.LOCATION;
import static dev.drawbridge.shader.Spirv.MODEL_COMPUTE;
import static dev.drawbridge.shader.Spirv.MODEL_FRAGMENT;
import static dev.drawbridge.shader.Spirv.MODEL_VERTEX;
import static dev.drawbridge.shader.Spirv.NON_WRITABLE;
import static dev.drawbridge.shader.Spirv.OP_TYPE_ARRAY;
import static dev.drawbridge.shader.Spirv.OP_TYPE_IMAGE;
import static dev.drawbridge.shader.Spirv.OP_TYPE_SAMPLED_IMAGE;
import static dev.drawbridge.shader.Spirv.OP_TYPE_STRUCT;
import static dev.drawbridge.shader.SpirvModule.ABSENT;

import dev.drawbridge.Format;
import dev.drawbridge.ShaderException;
import dev.drawbridge.Texture;
import dev.drawbridge.format.FormatTable;
import dev.drawbridge.format.Limits;
import dev.drawbridge.format.Scalar;
import dev.drawbridge.shader.SpirvModule.Instruction;
import dev.drawbridge.spi.ShaderInterface;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.device.ShaderStage;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads what one stage uses into its program's {@link ShaderInterface}, refusing what the prelude's bindings cannot give. */
final class Reflection {
    private static final int VARYING_LOCATIONS = 32;

    private final ShaderStage stage;
    private final SpirvModule module;
    private final SpirvTypes types;
    private final ShaderInterface shaders;
    private final Variant variant;

    /** The locations that a vertex shader passes on, or that a fragment shader takes. */
    private int varyings;

    private Reflection(ShaderStage stage, int[] words, ShaderInterface shaders, Variant variant) {
        this.variant = variant;
        this.stage = stage;
        this.shaders = shaders;
        module = new SpirvModule(
                words,
                switch (stage) {
                    case VERTEX -> MODEL_VERTEX;
                    case FRAGMENT -> MODEL_FRAGMENT;
                    case COMPUTE -> MODEL_COMPUTE;
                });
        types = new SpirvTypes(module);
    }

    static ShaderInterface of(List<ShaderStage> stages, List<int[]> spirv, Variant variant) {
        ShaderInterface shaders = new ShaderInterface();
        int passedOn = 0;
        for (int i = 0; i < stages.size(); i++) {
            Reflection stage = new Reflection(stages.get(i), spirv.get(i), shaders, variant);
            stage.module.variables().forEach(stage::variable);
            shaders.discards |= stage.module.discards();
            shaders.testsEarly |= stage.module.testsEarly();
            if (i > 0 && (stage.varyings & ~passedOn) != 0) {
                throw stage.refusal("takes location %d, which the vertex shader does not pass on"
                        .formatted(Slots.first(stage.varyings & ~passedOn)));
            }
            passedOn = stage.varyings;
        }
        if (shaders.hasSecondColor && shaders.colorMask > 1) {
            throw new ShaderException("the fragment shader has a second colour, so it can set no colour but 0");
        }
        shaders.ownPixelsAreAttachments = shaders.ownPixelMask != 0 && variant.ownPixels() != OwnPixelSource.SNAPSHOT;
        return shaders;
    }

    private void variable(Instruction variable) {
        int id = variable.word(2);
        int storageClass = variable.word(3);
        if (storageClass == CLASS_INPUT || storageClass == CLASS_OUTPUT) {
            if (module.isInEntryInterface(id)) {
                inputOrOutput(id, storageClass == CLASS_INPUT, pointee(variable));
            }
        } else if (module.isTouched(id)) {
            switch (storageClass) {
                case CLASS_UNIFORM, CLASS_STORAGE_BUFFER -> block(id, storageClass, pointee(variable));
                case CLASS_UNIFORM_CONSTANT -> image(id, pointee(variable));
                case CLASS_PUSH_CONSTANT -> pushConstants(pointee(variable));
                default -> {}
            }
        }
    }

    private Instruction pointee(Instruction variable) {
        return module.type(module.type(variable, 1), 3);
    }

    private void block(int id, int storageClass, Instruction struct) {
        if (struct.opcode() != OP_TYPE_STRUCT) {
            throw refusal("has an array of blocks; give each its own slot");
        }
        if (storageClass == CLASS_UNIFORM && module.decoration(struct.word(1), BUFFER_BLOCK) == ABSENT) {
            int slot = slot(id, "a uniform block", ShaderInterface.UNIFORM_BINDING, Limits.UNIFORM_SLOTS);
            shaders.uniformMask |= 1 << slot;
            shaders.uniformBytes[slot] = Math.max(shaders.uniformBytes[slot], Math.max(1, types.blockBytes(struct)));
            return;
        }
        if (variant.hasConstants() && module.decoration(id, BINDING) == ShaderInterface.CONSTANTS_SLOT) {
            shaders.uniformMask |= 1 << ShaderInterface.CONSTANTS_SLOT;
            return;
        }
        int slot = slot(id, "a storage block", ShaderInterface.STORAGE_BINDING, Limits.STORAGE_SLOTS);
        boolean readOnly = module.decoration(id, NON_WRITABLE) != ABSENT
                || IntStream.range(0, struct.length() - 2)
                        .allMatch(member -> module.memberDecoration(struct.word(1), member, NON_WRITABLE) != ABSENT);
        shaders.storageMask |= 1 << slot;
        shaders.storageWriteMask |= readOnly ? 0 : 1 << slot;
    }

    private void image(int id, Instruction type) {
        if (module.decoration(id, BINDING) >= ShaderInterface.OWN_PIXEL_BINDING) {
            int slots = variant.hasOutputStage() ? Limits.OWN_PIXEL_SLOTS : Limits.TARGET_SLOTS;
            shaders.ownPixelMask |= 1 << slot(id, "an own-pixel read", ShaderInterface.OWN_PIXEL_BINDING, slots);
            return;
        }
        if (type.opcode() == OP_TYPE_IMAGE && type.word(7) == 2) {
            storageImage(id, type);
            return;
        }
        Texture.Kind kind = type.opcode() == OP_TYPE_SAMPLED_IMAGE ? kindOf(module.type(type, 2)) : null;
        if (kind != null && module.type(type, 2).word(6) != 0) {
            shaders.hasMultisampledTextures = true;
        }
        if (kind == null) {
            throw refusal(
                    "has a texture that is not a sampler2D, sampler2DArray or samplerCube, with or without u or i");
        }
        int slot = slot(id, "a texture", ShaderInterface.TEXTURE_BINDING, Limits.TEXTURE_SLOTS);
        Scalar scalar = types.scalar(type);
        if (Slots.has(shaders.textureMask, slot)
                && (shaders.textureScalars[slot] != scalar || shaders.textureKinds[slot] != kind)) {
            throw refusal("declares texture %d with another type than it already has".formatted(slot));
        }
        shaders.textureMask |= 1 << slot;
        shaders.textureScalars[slot] = scalar;
        shaders.textureKinds[slot] = kind;
    }

    private void storageImage(int id, Instruction type) {
        int slot = slot(id, "a storage image", ShaderInterface.IMAGE_BINDING, Limits.IMAGE_SLOTS);
        Format format = FormatTable.ofSpirvImage(type.word(8));
        if (kindOf(type) != Texture.Kind.FLAT || type.word(6) != 0 || format == null) {
            throw refusal("has storage image %d, which is not an image2D in a format that a surface can have"
                    .formatted(slot));
        }
        if (Slots.has(shaders.imageMask, slot) && shaders.imageFormats[slot] != format) {
            throw refusal("declares storage image %d with another format than it already has".formatted(slot));
        }
        shaders.imageMask |= 1 << slot;
        shaders.imageWriteMask |= module.decoration(id, NON_WRITABLE) == ABSENT ? 1 << slot : 0;
        shaders.imageFormats[slot] = format;
    }

    /** Returns null for an image with depth comparison or other dimensions. */
    private static Texture.@Nullable Kind kindOf(Instruction image) {
        boolean layered = image.word(5) != 0;
        if (image.word(4) == 1) {
            return null;
        }
        return switch (image.word(3)) {
            case DIM_2D -> layered ? Texture.Kind.ARRAY : Texture.Kind.FLAT;
            case DIM_CUBE -> layered ? null : Texture.Kind.CUBE;
            default -> null;
        };
    }

    private int slot(int id, String what, int firstBinding, int slots) {
        int binding = module.decoration(id, BINDING);
        int set = Math.max(0, module.decoration(id, DESCRIPTOR_SET));
        if (set != 0 || binding < firstBinding || binding >= firstBinding + slots) {
            throw refusal("has %s at set %d, binding %d; it belongs in set 0, at binding %d plus a slot below %d"
                    .formatted(what, set, binding, firstBinding, slots));
        }
        return binding - firstBinding;
    }

    private void pushConstants(Instruction struct) {
        int bytes = types.blockBytes(struct);
        if (bytes > Limits.PUSH_CONSTANT_BYTES) {
            throw refusal("has %d bytes of push constants, beyond the limit of %d"
                    .formatted(bytes, Limits.PUSH_CONSTANT_BYTES));
        }
        shaders.pushConstantBytes = Math.max(shaders.pushConstantBytes, (bytes + Long.BYTES - 1) & -Long.BYTES);
    }

    private void inputOrOutput(int id, boolean input, Instruction type) {
        int location = module.decoration(id, LOCATION);
        shaders.hasFlatInputs |= stage == ShaderStage.FRAGMENT && input && isFlat(id, type);
        if (location == ABSENT) {
            int builtIn = module.decoration(id, BUILT_IN);
            shaders.setsSampleMask |= !input && builtIn == BUILT_IN_SAMPLE_MASK;
            builtIn(builtIn, module.isTouched(id));
            if (type.opcode() == OP_TYPE_STRUCT) {
                members(id, type);
            }
        } else if (stage == ShaderStage.VERTEX && input) {
            shaders.attributeMask |=
                    typed(locations("attribute", location, type, Limits.ATTRIBUTES), shaders.attributeScalars, type);
        } else if (stage == ShaderStage.FRAGMENT && !input) {
            if (module.decoration(id, INDEX) > 0) {
                if (location != 0) {
                    throw refusal("has a second colour at location %d; only 0 can have one".formatted(location));
                }
                shaders.hasSecondColor = true;
                return;
            }
            int slots =
                    typed(locations("colour output", location, type, Limits.COLOR_SLOTS), shaders.colorScalars, type);
            shaders.colorMask |= module.isTouched(id) ? slots : 0;
        } else {
            varyings |= locations("varying", location, type, VARYING_LOCATIONS);
        }
    }

    private boolean isFlat(int id, Instruction type) {
        Instruction element = type;
        while (element.opcode() == OP_TYPE_ARRAY) {
            element = module.type(element, 2);
        }
        int struct = element.word(1);
        return module.decoration(id, FLAT) != ABSENT
                || IntStream.range(0, element.length())
                        .anyMatch(member -> module.memberDecoration(struct, member, FLAT) != ABSENT);
    }

    private void members(int id, Instruction struct) {
        for (int member = 0; member < struct.length() - 2; member++) {
            int location = module.memberDecoration(struct.word(1), member, LOCATION);
            if (location == ABSENT) {
                builtIn(module.memberDecoration(struct.word(1), member, BUILT_IN), module.touchesMember(id, member));
            } else {
                varyings |= locations("varying", location, module.type(struct, member + 2), VARYING_LOCATIONS);
            }
        }
    }

    private void builtIn(int builtIn, boolean touched) {
        shaders.writesPointSize |= touched && builtIn == BUILT_IN_POINT_SIZE;
        shaders.setsDepth |= touched && builtIn == BUILT_IN_FRAG_DEPTH;
        shaders.readsVertexIndex |= touched && builtIn == BUILT_IN_VERTEX_INDEX;
        if (touched
                && (builtIn == BUILT_IN_BASE_VERTEX
                        || builtIn == BUILT_IN_BASE_INSTANCE
                        || builtIn == BUILT_IN_PRIMITIVE_ID)) {
            throw refusal("reads gl_BaseVertex, gl_BaseInstance or gl_PrimitiveID, which change when a draw is split");
        }
    }

    private int locations(String what, int first, Instruction type, int limit) {
        int count = types.locations(type);
        if (first < 0 || first > limit - count) {
            throw refusal(
                    "has %s locations from %d for %d, beyond the limit of %d".formatted(what, first, count, limit));
        }
        return (int) (((1L << count) - 1) << first);
    }

    private int typed(int mask, Scalar[] scalars, Instruction type) {
        for (int rest = mask; rest != 0; rest = Slots.rest(rest)) {
            scalars[Slots.first(rest)] = types.scalar(type);
        }
        return mask;
    }

    private ShaderException refusal(String fault) {
        return new ShaderException("the " + stage.name().toLowerCase(Locale.ROOT) + " shader " + fault);
    }
}
