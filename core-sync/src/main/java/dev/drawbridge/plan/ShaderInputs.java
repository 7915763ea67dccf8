package dev.drawbridge.plan;

import dev.drawbridge.spi.Bindings;
import dev.drawbridge.spi.BufferBinding;
import dev.drawbridge.spi.Limits;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.Slots;
import org.jspecify.annotations.Nullable;

/** The buffers and images that the shaders of a draw or dispatch use. */
public final class ShaderInputs {
    /** Says which slots are in use, and holds the samplers, promised reads and push constants. */
    public Bindings bindings = new Bindings();

    /** How many of the push constants' pairs of words the program has. */
    public int pushConstantPairs;

    /** The uniform slots that are bound as buffers. */
    public int uniformMask;

    /** Inline uniforms that take the place of the push constants. */
    public @Nullable BufferBinding pushedUniforms;

    int pushedBytes;

    public final Slice[] uniforms = Slice.array(Limits.UNIFORM_SLOTS);
    public final Slice[] storage = Slice.array(Limits.STORAGE_SLOTS);
    public final Image[] textures = new Image[Limits.TEXTURE_SLOTS];
    public final Image[] images = new Image[Limits.IMAGE_SLOTS];

    public void begin(Bindings next, int pairs) {
        if (bindings != next) {
            bindings = next;
        }
        pushConstantPairs = pairs;
        uniformMask = next.uniformMask;
        if (pushedUniforms != null) {
            pushedUniforms = null;
        }
    }

    public void pushUniforms(int slot, int blockBytes) {
        uniformMask = 0;
        pushedUniforms = bindings.uniforms[slot];
        pushedBytes = blockBytes;
    }

    /** Says whether an image is among the textures or storage images. */
    public boolean include(Image image) {
        return include(textures, bindings.textureMask, image) || include(images, bindings.imageMask, image);
    }

    private static boolean include(Image[] slots, int mask, Image image) {
        for (int rest = mask; rest != 0; rest = Slots.rest(rest)) {
            if (slots[Slots.first(rest)] == image) {
                return true;
            }
        }
        return false;
    }

    void describeAllButTextures(Accesses accesses) {
        for (int rest = uniformMask; rest != 0; rest = Slots.rest(rest)) {
            accesses.fetch(uniforms[Slots.first(rest)]);
        }
        for (int rest = bindings.storageMask; rest != 0; rest = Slots.rest(rest)) {
            Slice slice = storage[Slots.first(rest)];
            if (Slots.has(bindings.writeMask, Slots.first(rest))) {
                accesses.write(slice.buffer(), slice.offset, slice.bytes);
            } else {
                accesses.read(slice.buffer(), slice.offset, slice.bytes);
            }
        }
        for (int rest = bindings.imageMask; rest != 0; rest = Slots.rest(rest)) {
            boolean writes = Slots.has(bindings.imageWriteMask, Slots.first(rest));
            accesses.add(images[Slots.first(rest)], writes ? Accesses.Kind.WRITE : Accesses.Kind.READ, Rects.ALL);
        }
    }
}
