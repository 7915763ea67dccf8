package dev.drawbridge.record;

import dev.drawbridge.Access;
import dev.drawbridge.BadCommandException;
import dev.drawbridge.Format;
import dev.drawbridge.Texture;
import dev.drawbridge.memory.internal.Lease;
import dev.drawbridge.spi.Bindings;
import dev.drawbridge.spi.BufferBinding;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.ResolvedTexture;
import dev.drawbridge.spi.Scalar;
import dev.drawbridge.spi.ShaderInterface;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.SurfaceBinding;
import org.jspecify.annotations.Nullable;

/** Checks and resolves the uniforms, storage, textures and images that a program uses. */
final class BindingResolver {
    private BindingResolver() {}

    static void resolve(RecorderState state, ProgramHandle program, DrawPromises promises, Lease lease) {
        Bindings bindings = state.bindings;
        ShaderInterface shaders = program.shaders;
        bindings.program(program.compiled);
        bindings.uniformMask =
                shaders == null ? state.uniformsBound : used("uniform", shaders.uniformMask, state.uniformsBound);
        bindings.storageMask =
                shaders == null ? state.storageBound : used("storage", shaders.storageMask, state.storageBound);
        bindings.textureMask =
                shaders == null ? state.texturesBound : used("texture", shaders.textureMask, state.texturesBound);

        bindings.imageMask =
                shaders == null ? state.imagesBound : used("storage image", shaders.imageMask, state.imagesBound);
        bindings.imageWriteMask =
                bindings.imageMask & (shaders == null ? state.imagesWritable : shaders.imageWriteMask);
        bindings.unlistedMask = bindings.storageMask & state.regionsBound;
        bindings.writeMask = 0;

        resolveUniforms(bindings, shaders, lease);
        for (int rest = bindings.storageMask; rest != 0; rest = Slots.rest(rest)) {
            resolveStorage(bindings, Slots.first(rest), shaders, lease);
        }
        resolveTextures(state, shaders, promises, lease);
        for (int rest = bindings.imageMask; rest != 0; rest = Slots.rest(rest)) {
            resolveImage(state, Slots.first(rest), shaders, lease);
        }
    }

    static void resolveTextures(
            RecorderState state, @Nullable ShaderInterface shaders, DrawPromises promises, Lease lease) {
        Bindings bindings = state.bindings;
        bindings.decodedMask = bindings.textureMask & state.decodedBound;
        for (int rest = bindings.surfaceMask(); rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            SurfaceBinding texture = bindings.textures[slot];
            checkTexture(texture.name, texture.surface().format(), Texture.Kind.FLAT, shaders, slot);
            texture.resolve(lease, false);
            promises.describeReads(slot, texture);
        }
        for (int rest = bindings.decodedMask; rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            SurfaceBinding binding = bindings.textures[slot];
            ResolvedTexture decoded = bindings.decoded[slot];
            checkTexture(binding.name, decoded.texture.format(), decoded.texture.kind(), shaders, slot);
            decoded.resolve(lease, binding.name);
            binding.readRects.clear();
            binding.readRects.add(Rects.ALL);
        }
    }

    static void resolveUniforms(Bindings bindings, @Nullable ShaderInterface shaders, Lease lease) {
        for (int rest = bindings.uniformMask; rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            BufferBinding uniforms = bindings.uniforms[slot];
            uniforms.consume(
                    lease,
                    0,
                    shaders == null ? uniforms.sizeBytes : Math.min(uniforms.sizeBytes, shaders.uniformBytes[slot]),
                    false);
        }
    }

    private static void checkTexture(
            String name, Format format, Texture.Kind kind, @Nullable ShaderInterface shaders, int slot) {
        if (shaders != null) {
            PipelineStates.checkScalar(name, format, Scalar.of(format), shaders.textureScalars[slot]);
            if (kind != shaders.textureKinds[slot]) {
                throw new BadCommandException("%s is of kind %s, but the program declares %s"
                        .formatted(name, kind, shaders.textureKinds[slot]));
            }
        }
    }

    private static void resolveImage(RecorderState state, int slot, @Nullable ShaderInterface shaders, Lease lease) {
        SurfaceBinding image = state.bindings.images[slot];
        boolean writes = Slots.has(state.bindings.imageWriteMask, slot);
        if (writes && !Slots.has(state.imagesWritable, slot)) {
            throw notReadonly(image.name);
        }
        if (shaders != null && shaders.imageFormats[slot] != image.surface().format()) {
            throw new BadCommandException("%s is %s, but the program declares %s"
                    .formatted(image.name, image.surface(), shaders.imageFormats[slot]));
        }
        image.resolve(lease, writes);
    }

    private static BadCommandException notReadonly(String name) {
        return new BadCommandException(name + " is bound for reading, but the program does not declare it readonly");
    }

    private static void resolveStorage(Bindings bindings, int slot, @Nullable ShaderInterface shaders, Lease lease) {
        BufferBinding storage = bindings.storage[slot];
        boolean writes = shaders == null ? storage.access != Access.READ : Slots.has(shaders.storageWriteMask, slot);
        if (writes && storage.access == Access.READ) {
            throw notReadonly(storage.name);
        }
        bindings.writeMask |= writes ? 1 << slot : 0;
        storage.consume(lease, 0, storage.sizeBytes, writes);
        if (Slots.has(bindings.unlistedMask, slot) && !storage.span.isFenced()) {
            throw new BadCommandException("%s: region [0x%x, 0x%x) must lie in fenced mappings"
                    .formatted(storage.name, storage.address, storage.address + storage.sizeBytes));
        }
    }

    private static int used(String kind, int needed, int bound) {
        if ((needed & ~bound) != 0) {
            throw new BadCommandException(
                    "the program uses %s slot %d, which is not bound".formatted(kind, Slots.first(needed & ~bound)));
        }
        return needed;
    }
}
