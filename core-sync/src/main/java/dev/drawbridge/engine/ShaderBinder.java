package dev.drawbridge.engine;

import dev.drawbridge.BadCommandException;
import dev.drawbridge.Counter;
import dev.drawbridge.Sampler;
import dev.drawbridge.coherence.CachedSurface;
import dev.drawbridge.coherence.Coherence;
import dev.drawbridge.coherence.SurfaceCache;
import dev.drawbridge.plan.Batches;
import dev.drawbridge.plan.Image;
import dev.drawbridge.plan.ShaderInputs;
import dev.drawbridge.plan.Slice;
import dev.drawbridge.shader.GpuProgram;
import dev.drawbridge.spi.Bindings;
import dev.drawbridge.spi.BufferBinding;
import dev.drawbridge.spi.Cause;
import dev.drawbridge.spi.Limits;
import dev.drawbridge.spi.ShaderInterface;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.SurfaceBinding;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.Capabilities;
import dev.drawbridge.spi.device.Device;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/** Finds buffers and images for the uniforms, storage and textures of a draw or dispatch. */
final class ShaderBinder {
    private final Device device;
    private final Capabilities limits;
    private final Coherence coherence;
    private final Submitter submitter;
    private final Tally tally;

    private final InlineCopy[] inlineUniforms;
    private final SurfaceCache.Slot[] textures = SurfaceCache.Slot.array(Limits.TEXTURE_SLOTS);
    private final ShaderInputs inputs = new ShaderInputs();

    ShaderBinder(Device device, Coherence coherence, Submitter submitter, Batches batches, Tally tally) {
        this.device = device;
        this.limits = device.capabilities();
        this.coherence = coherence;
        this.submitter = submitter;
        this.tally = tally;
        inlineUniforms = InlineCopy.array(Limits.UNIFORM_SLOTS, coherence.staging, batches, tally);
    }

    ShaderInputs inputs() {
        return inputs;
    }

    CachedSurface texture(int slot) {
        return textures[slot].surface();
    }

    void await(Bindings bindings) {
        if (coherence.hasInPlaceWrites()) {
            await(bindings.uniforms, bindings.uniformMask);
            await(bindings.storage, bindings.storageMask);
            await(bindings.textures, bindings.textureMask);
        }
    }

    void await(BufferBinding[] buffers, int mask) {
        for (int rest = mask; rest != 0; rest = Slots.rest(rest)) {
            await(buffers[Slots.first(rest)]);
        }
    }

    void await(BufferBinding buffer) {
        if (buffer.inline == null) {
            submitter.awaitUsable(buffer.span);
        }
    }

    void await(SurfaceBinding[] surfaces, int mask) {
        for (int rest = mask; rest != 0; rest = Slots.rest(rest)) {
            submitter.awaitUsable(surfaces[Slots.first(rest)].span);
        }
    }

    /** Starts a command's inputs, and finds its textures' images. */
    void resolve(Bindings bindings) {
        inputs.begin(bindings, shadersOf(bindings).pushConstantBytes / Long.BYTES);
        for (int rest = bindings.textureMask; rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            SurfaceBinding binding = bindings.textures[slot];
            Image image = coherence.surfaces.resolve(binding, false, textures[slot]).image;
            if (inputs.textures[slot] != image) {
                inputs.textures[slot] = image;
            }
            boolean filters = binding.sampler.minFilter() == Sampler.Filter.LINEAR
                    || binding.sampler.magFilter() == Sampler.Filter.LINEAR;
            if (filters && (image.format.hasDepth() || !device.canFilter(image.format))) {
                throw new BadCommandException(
                        "%s is %s, which takes only nearest filtering".formatted(binding.name, image.format));
            }
        }
    }

    /** Comes after the command's other buffers have been placed. */
    void placeBuffers(Bindings bindings) {
        for (int rest = bindings.uniformMask; rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            placeUniforms(slot, bindings.uniforms[slot], shadersOf(bindings).uniformBytes[slot]);
        }
        for (int rest = bindings.storageMask; rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            BufferBinding storage = bindings.storage[slot];
            if (storage.sizeBytes > limits.maxStorageBytes()) {
                throw new BadCommandException("%s: %d bytes at 0x%x are beyond this device's limit of %d"
                        .formatted(storage.name, storage.sizeBytes, storage.address, limits.maxStorageBytes()));
            }
            if (!Slots.has(bindings.writeMask, slot)) {
                coherence.ladder.place(storage.span, limits.storageAlignmentBytes(), true, inputs.storage[slot]);
            }
        }
        if (bindings.writeMask != 0) {
            coherence.writableStorage.place(bindings, inputs.storage);
        }
    }

    private void placeUniforms(int slot, BufferBinding binding, int blockBytes) {
        Slice slice = inputs.uniforms[slot];
        int alignment = limits.uniformAlignmentBytes();
        if (binding.inline != null) {
            inlineUniforms[slot].place(binding, binding.inline, blockBytes, alignment, slice);
        } else if (binding.consumedBytes == blockBytes) {
            coherence.ladder.place(binding.span, alignment, true, slice);
        } else {
            tally.note(Cause.SHORT_UNIFORMS, binding.span);
            coherence.staging.reserve(blockBytes, alignment, slice);
            coherence.gatherer.gather(binding.span, slice);
            InlineCopy.zeroFrom(binding.consumedBytes, slice);
            tally.count(Counter.REPACKS);
        }
    }

    /** Brings the textures up to date where they are read, and returns the slots of those with a render scale. */
    int loadTextures(Bindings bindings) {
        int scaled = 0;
        for (int rest = bindings.textureMask; rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            CachedSurface surface = texture(slot);
            LongArrayList rects = bindings.textures[slot].readRects;
            for (int i = 0; i < rects.size(); i++) {
                coherence.surfaceSync.collect(surface, rects.getLong(i));
                coherence.surfaceSync.load(surface, rects.getLong(i));
            }
            scaled |= surface.image.scale > 1 ? 1 << slot : 0;
        }
        return scaled;
    }

    void claim(Bindings bindings) {
        if (bindings.writeMask != 0) {
            coherence.writableStorage.claim(bindings, inputs.storage);
        }
    }

    static ShaderInterface shadersOf(Bindings bindings) {
        return ((GpuProgram) bindings.program()).shaders;
    }
}
