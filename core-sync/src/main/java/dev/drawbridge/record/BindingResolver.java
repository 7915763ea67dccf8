package dev.drawbridge.record;

import dev.drawbridge.Access;
import dev.drawbridge.BadCommandException;
import dev.drawbridge.Texture;
import dev.drawbridge.format.Sampling;
import dev.drawbridge.format.Scalar;
import dev.drawbridge.memory.internal.Lease;
import dev.drawbridge.spi.Bindings;
import dev.drawbridge.spi.BufferBinding;
import dev.drawbridge.spi.Dirty;
import dev.drawbridge.spi.Resolved;
import dev.drawbridge.spi.ResolvedTexture;
import dev.drawbridge.spi.ShaderInterface;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.SurfaceBinding;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Checks and resolves the uniforms, storage, textures and images that a program uses. */
final class BindingResolver {
    private BindingResolver() {}

    /** Works out which slots the program uses, all of which must be bound. */
    static void chooseSlots(RecorderState state, ProgramHandle program) {
        Bindings bindings = state.bindings;
        ShaderInterface shaders = program.shaders;
        long used = shaders == null ? state.bound & Dirty.BINDINGS : program.slots;
        if ((used & ~state.bound) != 0) {
            throw notBound(used & ~state.bound);
        }
        bindings.program(program.compiled);
        bindings.used = used;
        bindings.uniformMask = Dirty.slots(used, Dirty.UNIFORMS);
        bindings.storageMask = Dirty.slots(used, Dirty.STORAGE);
        bindings.textureMask = Dirty.slots(used, Dirty.TEXTURES);
        bindings.imageMask = Dirty.slots(used, Dirty.IMAGES);
        bindings.writeMask =
                bindings.storageMask & (shaders == null ? state.storageWritable : shaders.storageWriteMask);
        bindings.imageWriteMask =
                bindings.imageMask & (shaders == null ? state.imagesWritable : shaders.imageWriteMask);
        bindings.unlistedMask = bindings.storageMask & state.regionsBound;
    }

    /** Resolves the slots that are used and dirty. */
    static void resolve(RecorderState state, ProgramHandle program, DrawPromises promises, Lease lease) {
        Bindings bindings = state.bindings;
        ShaderInterface shaders = program.shaders;
        long due = bindings.dirty & bindings.used;
        for (int rest = Dirty.slots(due, Dirty.UNIFORMS); rest != 0; rest = Slots.rest(rest)) {
            BufferBinding uniforms = bindings.uniforms[Slots.first(rest)];
            long blockBytes = shaders == null ? uniforms.sizeBytes : shaders.uniformBytes[Slots.first(rest)];
            uniforms.consume(lease, 0, Math.min(uniforms.sizeBytes, blockBytes), false);
        }
        for (int rest = Dirty.slots(due, Dirty.TEXTURES); rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            SurfaceBinding texture = bindings.textures[slot];
            if (shaders != null) {
                checkTexture(texture, shaders.textureScalars[slot], shaders.textureKinds[slot]);
            }
            if (texture.source().kind == Texture.Kind.BUFFER && Sampling.swizzles(texture.sampler)) {
                throw new BadCommandException(texture.name + " is a texel buffer, which takes no swizzle");
            }
            checkComparison(texture, slot, shaders);
            promises.listReads(slot, texture);
            texture.resolveForReads(lease);
            state.decodedBound = Slots.with(state.decodedBound, slot, texture.source() instanceof ResolvedTexture);
        }
        bindings.decodedMask = bindings.textureMask & state.decodedBound;
        if ((due & (Dirty.STORAGE | Dirty.IMAGES)) != 0) {
            resolveStorage(state, shaders, due, lease);
        }
    }

    private static void resolveStorage(RecorderState state, @Nullable ShaderInterface shaders, long due, Lease lease) {
        for (int rest = Dirty.slots(due, Dirty.STORAGE); rest != 0; rest = Slots.rest(rest)) {
            resolveStorage(state.bindings, Slots.first(rest), lease);
        }
        for (int rest = Dirty.slots(due, Dirty.IMAGES); rest != 0; rest = Slots.rest(rest)) {
            resolveImage(state, Slots.first(rest), shaders, lease);
        }
    }

    private static void checkTexture(SurfaceBinding texture, Scalar scalar, Texture.Kind kind) {
        Resolved source = texture.source();
        source.scalar.checkDeclared(texture.name, source.format, scalar);
        if (source.kind != kind) {
            throw new BadCommandException(
                    "%s is of kind %s, but the program declares %s".formatted(texture.name, source.kind, kind));
        }
    }

    private static void checkComparison(SurfaceBinding texture, int slot, @Nullable ShaderInterface shaders) {
        boolean compares = texture.sampler.compare() != null;
        if (compares && !texture.source().format.hasDepth()) {
            throw new BadCommandException(
                    "%s is %s, but only depth can be compared".formatted(texture.name, texture.source().format));
        }
        if (shaders != null && compares != Slots.has(shaders.shadowMask, slot)) {
            throw new BadCommandException(texture.name
                    + (compares
                            ? " has a comparison, but the program declares no shadow sampler"
                            : " has no comparison, but the program declares a shadow sampler"));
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

    private static void resolveStorage(Bindings bindings, int slot, Lease lease) {
        BufferBinding storage = bindings.storage[slot];
        boolean writes = Slots.has(bindings.writeMask, slot);
        if (writes && storage.access == Access.READ) {
            throw notReadonly(storage.name);
        }

        storage.consume(lease, 0, storage.sizeBytes, writes);
        if (Slots.has(bindings.unlistedMask, slot) && !storage.span.isFenced()) {
            throw new BadCommandException("%s: region [0x%x, 0x%x) must lie in fenced mappings"
                    .formatted(storage.name, storage.address, storage.address + storage.sizeBytes));
        }
    }

    private static BadCommandException notBound(long missing) {
        long kind = LongStream.of(Dirty.UNIFORMS, Dirty.STORAGE, Dirty.TEXTURES)
                .filter(slots -> (missing & slots) != 0)
                .findFirst()
                .orElse(Dirty.IMAGES);
        String name = Map.of(Dirty.UNIFORMS, "uniform", Dirty.STORAGE, "storage", Dirty.TEXTURES, "texture")
                .getOrDefault(kind, "storage image");
        return new BadCommandException("the program uses %s slot %d, which is not bound"
                .formatted(name, Slots.first(Dirty.slots(missing, kind))));
    }
}
