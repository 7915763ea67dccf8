package dev.drawbridge.plan;

import dev.drawbridge.Sampler;
import dev.drawbridge.format.Limits;
import dev.drawbridge.spi.BufferBinding;
import dev.drawbridge.spi.Dirty;
import dev.drawbridge.spi.ShaderInterface;
import dev.drawbridge.spi.Slots;
import java.util.Arrays;
import java.util.Objects;

/** Writes buffers, images and push constants to one stream, leaving out what the encoder will already have. */
final class BindingWriter {
    private static final int UNKNOWN = -1;

    // Each slot of each kind has a place. These are the first of each kind.
    static final int STREAMS = 0;
    static final int INDICES = STREAMS + Limits.VERTEX_STREAMS;
    static final int SNAPSHOTS = INDICES + 1;
    private static final int UNIFORMS = SNAPSHOTS + Limits.OWN_PIXEL_SLOTS;
    private static final int STORAGE = UNIFORMS + ShaderInterface.CONSTANTS_SLOT + 1;
    private static final int TEXTURES = STORAGE + Limits.STORAGE_SLOTS;
    private static final int IMAGES = TEXTURES + Limits.TEXTURE_SLOTS;
    private static final int PUSHED = IMAGES + Limits.IMAGE_SLOTS;

    private final OpStream stream;

    /** What was last written at a place: a resource's index, and two numbers or a sampler. */
    private static final class Place {
        int resource;
        long offset;
        long bytes;
        Sampler sampler = Sampler.NEAREST;
    }

    private final Place[] places = new Place[PUSHED + 1];
    private int dropped;

    BindingWriter(OpStream stream) {
        this.stream = stream;
        Arrays.setAll(places, place -> new Place());
    }

    /** The encoder's state is gone. */
    void forget() {
        for (Place place : places) {
            place.resource = UNKNOWN;
        }
    }

    /** Takes a {@link Dirty} mask of what is in use and may have changed. */
    void inputs(ShaderInputs inputs, long slots) {
        if ((slots & inputs.bufferSlots) != 0) {
            buffers(inputs, slots);
        }
        if (inputs.pushedPairs != 0 && (slots & (Dirty.UNIFORMS | Dirty.PUSH_CONSTANTS)) != 0) {
            push(inputs);
        }
        for (int rest = Dirty.slots(slots, Dirty.TEXTURES); rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            texture(slot, inputs.textures[slot], inputs.bindings.textures[slot].sampler);
        }
    }

    private void buffers(ShaderInputs inputs, long slots) {
        for (int rest = inputs.uniformBuffers(slots); rest != 0; rest = Slots.rest(rest)) {
            Slice slice = inputs.uniforms[Slots.first(rest)];
            buffer(Op.UNIFORMS, UNIFORMS, Slots.first(rest), slice.buffer(), slice.offset, slice.bytes);
        }
        for (int rest = Dirty.slots(slots, Dirty.STORAGE); rest != 0; rest = Slots.rest(rest)) {
            Slice slice = inputs.storage[Slots.first(rest)];
            buffer(Op.STORAGE, STORAGE, Slots.first(rest), slice.buffer(), slice.offset, slice.bytes);
        }
        images(Op.STORAGE_IMAGE, IMAGES, inputs.images, Dirty.slots(slots, Dirty.IMAGES));
    }

    void constants(Slice slice) {
        buffer(Op.UNIFORMS, UNIFORMS, ShaderInterface.CONSTANTS_SLOT, slice.buffer(), slice.offset, slice.bytes);
    }

    void buffer(int op, int firstPlace, int slot, Buffer buffer, long offset, long bytes) {
        int index = stream.indexOf(buffer);
        if (replace(firstPlace + slot, index, offset, bytes)) {
            stream.op(op, slot, index).number(offset).number(bytes);
        }
    }

    void images(int op, int firstPlace, Image[] images, int mask) {
        for (int rest = mask; rest != 0; rest = Slots.rest(rest)) {
            int index = stream.indexOf(images[Slots.first(rest)]);
            if (replace(firstPlace + Slots.first(rest), index, 0, 0)) {
                stream.op(op, Slots.first(rest), index);
            }
        }
    }

    private void texture(int slot, Image image, Sampler sampler) {
        Place place = places[TEXTURES + slot];
        if (place.resource == UNKNOWN || !sampler.equals(place.sampler)) {
            place.sampler = sampler;
            place.resource = UNKNOWN;
            stream.op(Op.SAMPLER, slot, stream.list(sampler));
        }
        int index = stream.indexOf(image);
        if (replace(place, index, 0, 0)) {
            stream.op(Op.TEXTURE, slot, index);
        }
    }

    /** Pushes whole pairs, since a block that is a word longer may find them still there. */
    private void push(ShaderInputs inputs) {
        int bytes = inputs.pushedPairs * Long.BYTES;
        if (inputs.pushedSlot == ShaderInputs.NOT_PUSHED) {
            if (replace(PUSHED, Limits.UNIFORM_SLOTS, inputs.bindings.pushConstantsVersion, bytes)) {
                stream.push(bytes, inputs.bindings.pushConstants);
            }
            return;
        }
        BufferBinding uniforms = inputs.bindings.uniforms[inputs.pushedSlot];
        if (replace(PUSHED, inputs.pushedSlot, uniforms.inlineVersion, bytes)) {
            stream.push(
                    bytes, Objects.requireNonNull(uniforms.inline).array(), (int) Math.min(uniforms.sizeBytes, bytes));
        }
    }

    /** Notes what a place has, and says whether it must be written. */
    boolean replace(int place, int resource, long offset, long bytes) {
        return replace(places[place], resource, offset, bytes);
    }

    private boolean replace(Place place, int resource, long offset, long bytes) {
        if (place.resource == resource && place.offset == offset && place.bytes == bytes) {
            dropped++;
            return false;
        }
        place.resource = resource;
        place.offset = offset;
        place.bytes = bytes;
        return true;
    }

    /** Returns how many bindings it has left out since it was last asked. */
    int takeDropped() {
        int count = dropped;
        dropped = 0;
        return count;
    }
}
