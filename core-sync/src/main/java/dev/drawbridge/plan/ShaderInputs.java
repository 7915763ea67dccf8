package dev.drawbridge.plan;

import dev.drawbridge.format.Limits;
import dev.drawbridge.spi.Bindings;
import dev.drawbridge.spi.Dirty;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.device.Encoder;

/** The buffers and images that the shaders of a draw or dispatch use. A slot keeps what it has until it is placed again. */
public final class ShaderInputs {
    public static final int NOT_PUSHED = -1;

    /** Says which slots are in use, and holds the samplers, promised reads and push constants. */
    public Bindings bindings = new Bindings();

    /** The only uniform slot, if it takes the place of the push constants. */
    public int pushedSlot = NOT_PUSHED;

    /** How many pairs of words the program takes as push constants, either way. */
    public int pushedPairs;

    /** The {@link Dirty} bits of the slots that are neither textures nor pushed. */
    public long bufferSlots = Dirty.BINDINGS & ~Dirty.TEXTURES;

    /** The kinds of work that a dispatch with them is, as {@link Encoder#barrier} names them. */
    public int work = Encoder.DISPATCHES;

    public final Slice[] uniforms = Slice.array(Limits.UNIFORM_SLOTS);
    public final Slice[] storage = Slice.array(Limits.STORAGE_SLOTS);
    public final Image[] textures = new Image[Limits.TEXTURE_SLOTS];
    public final Image[] images = new Image[Limits.IMAGE_SLOTS];

    /** Says whether an image is among the textures or storage images. */
    public boolean include(Image image) {
        return include(textures, bindings.textureMask, image) || include(images, bindings.imageMask, image);
    }

    /** Says whether an image is among the textures, one slot aside. */
    public boolean includeBeside(int textureSlot, Image image) {
        return include(textures, bindings.textureMask & ~(1 << textureSlot), image);
    }

    private static boolean include(Image[] slots, int mask, Image image) {
        for (int rest = mask; rest != 0; rest = Slots.rest(rest)) {
            if (slots[Slots.first(rest)] == image) {
                return true;
            }
        }
        return false;
    }

    /** Returns the uniform slots of a {@link Dirty} mask that are bound as buffers. */
    public int uniformBuffers(long slots) {
        return Dirty.slots(slots & bufferSlots, Dirty.UNIFORMS);
    }

    /** Takes a {@link Dirty} mask of slots in use. */
    void describeAllButTextures(long slots, Tracker tracker) {
        for (int rest = uniformBuffers(slots); rest != 0; rest = Slots.rest(rest)) {
            tracker.fetch(uniforms[Slots.first(rest)]);
        }
        for (int rest = Dirty.slots(slots, Dirty.STORAGE); rest != 0; rest = Slots.rest(rest)) {
            tracker.use(storage[Slots.first(rest)], kind(bindings.writeMask, Slots.first(rest)));
        }
        for (int rest = Dirty.slots(slots, Dirty.IMAGES); rest != 0; rest = Slots.rest(rest)) {
            tracker.use(images[Slots.first(rest)], Rects.ALL, kind(bindings.imageWriteMask, Slots.first(rest)));
        }
    }

    private static Tracker.Kind kind(int writeMask, int slot) {
        return Slots.has(writeMask, slot) ? Tracker.Kind.WRITE : Tracker.Kind.READ;
    }
}
