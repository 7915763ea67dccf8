package dev.drawbridge.engine;

import dev.drawbridge.BadCommandException;
import dev.drawbridge.Counter;
import dev.drawbridge.coherence.CachedSurface;
import dev.drawbridge.coherence.Coherence;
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
import dev.drawbridge.spi.Span;
import dev.drawbridge.spi.SurfaceBinding;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.Capabilities;
import dev.drawbridge.spi.device.Device;

/** Finds buffers and images for the bindings of a draw or dispatch. */
final class ShaderBinder {

    private final Capabilities limits;
    private final Coherence coherence;
    private final Submitter submitter;
    private final Tally tally;

    private final InlineCopy[] inlineUniforms;
    private final ImageBinder images;
    private final ShaderInputs inputs = new ShaderInputs();

    ShaderBinder(Device device, Coherence coherence, Submitter submitter, Batches batches, Tally tally) {
        images = new ImageBinder(device, coherence, inputs);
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
        return images.texture(slot);
    }

    void await(Bindings bindings) {
        if (coherence.hasInPlaceWrites()) {
            await(bindings.uniforms, bindings.uniformMask);
            await(bindings.storage, bindings.storageMask);
            await(bindings.textures, bindings.surfaceMask());
            await(bindings.images, bindings.imageMask);
            for (int rest = bindings.decodedMask; rest != 0; rest = Slots.rest(rest)) {
                for (Span part : bindings.decoded[Slots.first(rest)].parts) {
                    submitter.awaitUsable(part);
                }
            }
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
        images.resolve(bindings);
    }

    /** Finds one texture's image and brings it up to date. */
    Image loadTexture(Bindings bindings, int slot) {
        images.resolveTexture(bindings, slot);
        return images.loadTexture(bindings, slot);
    }

    /** Comes after the command's other buffers have been placed. */
    void placeBuffers(Bindings bindings) {
        for (int rest = inputs.uniformMask; rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            placeUniforms(slot, bindings.uniforms[slot], shadersOf(bindings).uniformBytes[slot]);
        }
        for (int rest = bindings.storageMask; rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            if (Slots.has(bindings.writeMask, slot)) {
                checkSize(bindings.storage[slot]);
            } else {
                placeReadStorage(slot, bindings.storage[slot]);
            }
        }
        if (bindings.writeMask != 0) {
            coherence.writableStorage.place(bindings, inputs.storage);
        }
    }

    Slice placeReadStorage(int slot, BufferBinding storage) {
        checkSize(storage);
        coherence.ladder.place(storage.span, limits.storageAlignmentBytes(), true, inputs.storage[slot]);
        return inputs.storage[slot];
    }

    private void checkSize(BufferBinding storage) {
        if (storage.sizeBytes > limits.maxStorageBytes()) {
            throw new BadCommandException("%s: %d bytes at 0x%x are beyond this device's limit of %d"
                    .formatted(storage.name, storage.sizeBytes, storage.address, limits.maxStorageBytes()));
        }
    }

    Slice placeUniforms(int slot, BufferBinding binding, int blockBytes) {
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
        return slice;
    }

    /** Brings the textures up to date where they are read, and returns their {@link TextureTraits}. */
    int loadTextures(Bindings bindings, long reach) {
        return images.loadTextures(bindings, reach);
    }

    /** Brings the storage images up to date. Nothing may be collected between this and the claim. */
    void loadImages(Bindings bindings) {
        if (bindings.imageMask != 0) {
            images.loadStorage(bindings);
        }
    }

    void claim(Bindings bindings) {
        images.claim(bindings);
        if (bindings.writeMask != 0) {
            coherence.writableStorage.claim(bindings, inputs.storage);
        }
    }

    private static ShaderInterface shadersOf(Bindings bindings) {
        return ((GpuProgram) bindings.program()).shaders;
    }
}
