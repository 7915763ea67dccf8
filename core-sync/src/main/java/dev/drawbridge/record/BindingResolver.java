package dev.drawbridge.record;

import dev.drawbridge.Access;
import dev.drawbridge.BadCommandException;
import dev.drawbridge.Format;
import dev.drawbridge.memory.internal.Lease;
import dev.drawbridge.spi.Bindings;
import dev.drawbridge.spi.BufferBinding;
import dev.drawbridge.spi.Scalar;
import dev.drawbridge.spi.ShaderInterface;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.SurfaceBinding;
import org.jspecify.annotations.Nullable;

/** Checks and resolves the uniforms, storage and textures that a program uses. */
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
        bindings.unlistedMask = bindings.storageMask & state.regionsBound;
        bindings.writeMask = 0;

        for (int rest = bindings.uniformMask; rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            BufferBinding uniforms = bindings.uniforms[slot];
            uniforms.consume(
                    lease,
                    0,
                    shaders == null ? uniforms.sizeBytes : Math.min(uniforms.sizeBytes, shaders.uniformBytes[slot]),
                    false);
        }
        for (int rest = bindings.storageMask; rest != 0; rest = Slots.rest(rest)) {
            resolveStorage(bindings, Slots.first(rest), shaders, lease);
        }
        for (int rest = bindings.textureMask; rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            SurfaceBinding texture = bindings.textures[slot];
            if (shaders != null) {
                Format format = texture.surface().format();
                PipelineStates.checkScalar(texture.name, format, Scalar.of(format), shaders.textureScalars[slot]);
            }
            texture.resolve(lease, false);
            promises.describeReads(slot, texture);
        }
    }

    private static void resolveStorage(Bindings bindings, int slot, @Nullable ShaderInterface shaders, Lease lease) {
        BufferBinding storage = bindings.storage[slot];
        boolean writes = shaders == null ? storage.access != Access.READ : Slots.has(shaders.storageWriteMask, slot);
        if (writes && storage.access == Access.READ) {
            throw new BadCommandException(
                    storage.name + " is bound for reading, but the program does not declare it readonly");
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
