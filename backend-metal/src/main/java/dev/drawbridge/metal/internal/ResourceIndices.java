package dev.drawbridge.metal.internal;

import dev.drawbridge.spi.ShaderInterface;
import dev.drawbridge.spi.Slots;
import java.util.ArrayList;
import java.util.List;

/**
 * Numbers a program's resources as MoltenVK does with argument buffers off. It walks the layout by rising binding and gives
 * each resource the next index of its kind, whether or not the stage uses it.
 *
 * <pre>
 * buffer    0: push constants | uniform blocks | storage blocks
 * texture   textures | storage images | snapshots for own-pixel reads
 * sampler   the same, without the storage images
 * </pre>
 *
 * <p>The Vulkan backend's layouts always have push constants, and show all but own pixels to every stage. Those come last,
 * so the stages agree on the rest.
 */
final class ResourceIndices {
    static final int PUSH_CONSTANTS = 0;

    /** A binding with its index among buffers or textures, and among samplers if it has one. */
    record Resource(int binding, int index, int samplerIndex) {}

    private ResourceIndices() {}

    static List<Resource> of(ShaderInterface shaders) {
        List<Resource> all = new ArrayList<>();
        int buffers = add(all, shaders.uniformMask, ShaderInterface.UNIFORM_BINDING, PUSH_CONSTANTS + 1, 0);
        add(all, shaders.storageMask, ShaderInterface.STORAGE_BINDING, buffers, 0);
        int textures = add(all, shaders.textureMask, ShaderInterface.TEXTURE_BINDING, 0, 0);
        int images = add(all, shaders.imageMask, ShaderInterface.IMAGE_BINDING, textures, 0);
        // A tile read is left out: SPIRV-Cross would take its index for the n of [[color(n)]].
        int snapshotMask = shaders.ownPixelsAreAttachments ? 0 : shaders.ownPixelMask;
        add(all, snapshotMask, ShaderInterface.OWN_PIXEL_BINDING, images, images - textures);
        return all;
    }

    /** Returns the next free index. */
    private static int add(
            List<Resource> all, int slotMask, int firstBinding, int firstIndex, int texturesWithNoSampler) {
        int index = firstIndex;
        for (int rest = slotMask; rest != 0; rest = Slots.rest(rest)) {
            all.add(new Resource(firstBinding + Slots.first(rest), index, index - texturesWithNoSampler));
            index++;
        }
        return index;
    }
}
