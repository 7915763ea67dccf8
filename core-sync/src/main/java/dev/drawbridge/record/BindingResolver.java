package dev.drawbridge.record;

import dev.drawbridge.Access;
import dev.drawbridge.BadCommandException;
import dev.drawbridge.memory.internal.Lease;
import dev.drawbridge.spi.Bindings;
import dev.drawbridge.spi.BufferBinding;
import dev.drawbridge.spi.ShaderInterface;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.SurfaceBinding;
import org.jspecify.annotations.Nullable;

/** Checks and resolves the uniforms, storage, textures and images that a program uses. */
final class BindingResolver {
    private BindingResolver() {}

    /** Works out which slots the program uses, all of which must be bound. */
    static void chooseSlots(RecorderState state, ProgramHandle program) {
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
    }

    static void resolve(RecorderState state, ProgramHandle program, DrawPromises promises, Lease lease) {
        chooseSlots(state, program);
        Bindings bindings = state.bindings;
        bindings.decodedMask = bindings.textureMask & state.decodedBound;
        bindings.writeMask = 0;
        for (int rest = bindings.uniformMask; rest != 0; rest = Slots.rest(rest)) {
            bindings.resolveUniforms(Slots.first(rest), lease);
        }
        for (int rest = bindings.storageMask; rest != 0; rest = Slots.rest(rest)) {
            resolveStorage(bindings, Slots.first(rest), program.shaders, lease);
        }
        for (int rest = bindings.textureMask; rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            SurfaceBinding texture = bindings.resolveTexture(slot, lease);
            if (!Slots.has(bindings.decodedMask, slot)) {
                promises.narrowReads(slot, texture);
            }
        }
        for (int rest = bindings.imageMask; rest != 0; rest = Slots.rest(rest)) {
            resolveImage(state, Slots.first(rest), program.shaders, lease);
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
