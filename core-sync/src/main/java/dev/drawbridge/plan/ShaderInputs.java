package dev.drawbridge.plan;

import dev.drawbridge.spi.Bindings;
import dev.drawbridge.spi.Limits;
import dev.drawbridge.spi.Slots;

/** The buffers and images that the shaders of a draw or dispatch use. */
public final class ShaderInputs {
    /** Says which slots are in use, and holds the samplers, promised reads and push constants. */
    public Bindings bindings = new Bindings();

    /** How many of the push constants' pairs of words the program has. */
    public int pushConstantPairs;

    public final Slice[] uniforms = Slice.array(Limits.UNIFORM_SLOTS);
    public final Slice[] storage = Slice.array(Limits.STORAGE_SLOTS);
    public final Image[] textures = new Image[Limits.TEXTURE_SLOTS];

    public void begin(Bindings next, int pairs) {
        if (bindings != next) {
            bindings = next;
        }
        pushConstantPairs = pairs;
    }

    void describeBuffers(Accesses accesses) {
        for (int rest = bindings.uniformMask; rest != 0; rest = Slots.rest(rest)) {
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
    }
}
