package dev.drawbridge.vulkan.internal;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.vkCreateFramebuffer;
import static org.lwjgl.vulkan.VK10.vkDestroyFramebuffer;

import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2IntArrayMap;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import java.util.Arrays;
import java.util.List;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkFramebufferCreateInfo;

/**
 * Keeps framebuffers. Each is listed by its images and ends with the first of them. It is as large as they allow, so that
 * passes of any size share it.
 */
final class Framebuffers {
    private final Gpu gpu;

    /** For passes with no attachment, by width and height. Those are rounded up, so there can be only a few. */
    private final Long2ObjectMap<Framebuffer> empty = new Long2ObjectOpenHashMap<>();

    Framebuffers(Gpu gpu, Teardown teardown) {
        this.gpu = gpu;
        teardown.add(() -> empty.values().forEach(Framebuffer::destroy));
    }

    /** Takes the family's attachments at the start of the array. */
    long get(PassFamily family, VulkanImage[] attachments, int width, int height) {
        int count = family.slots.length;
        if (count == 0) {
            return getEmpty(family, roundUp(width), roundUp(height));
        }
        // An image may end, and leave this list, while a batch that does not use it is encoded.
        synchronized (gpu) {
            List<Framebuffer> candidates = shortestList(attachments, count);
            for (int index = 0; index < candidates.size(); index++) {
                Framebuffer candidate = candidates.get(index);
                if (candidate.family == family && Arrays.equals(candidate.images, 0, count, attachments, 0, count)) {
                    return candidate.handle;
                }
            }
        }
        VulkanImage[] images = Arrays.copyOf(attachments, count);
        int widest = Arrays.stream(images).mapToInt(image -> image.width).min().orElseThrow();
        int highest =
                Arrays.stream(images).mapToInt(image -> image.height).min().orElseThrow();
        return new Framebuffer(family, images, widest, highest).handle;
    }

    /** One image may be shared by a great many passes, as a depth buffer is. */
    private static List<Framebuffer> shortestList(VulkanImage[] attachments, int count) {
        List<Framebuffer> shortest = attachments[0].framebuffers;
        for (int index = 1; index < count; index++) {
            if (attachments[index].framebuffers.size() < shortest.size()) {
                shortest = attachments[index].framebuffers;
            }
        }
        return shortest;
    }

    private long getEmpty(PassFamily family, int width, int height) {
        long size = (long) width << Integer.SIZE | height;
        Framebuffer framebuffer = empty.get(size);
        if (framebuffer == null) {
            framebuffer = new Framebuffer(family, new VulkanImage[0], width, height);
            empty.put(size, framebuffer);
        }
        return framebuffer.handle;
    }

    private int roundUp(int side) {
        return Math.min(Integer.highestOneBit(2 * side - 1), gpu.adapter.capabilities.maxImageSide());
    }

    final class Framebuffer {
        private final PassFamily family;
        private final VulkanImage[] images;
        private final long handle;

        /** Where it is in the list of each of its images. */
        private final Object2IntMap<VulkanImage> places = new Object2IntArrayMap<>();

        private Framebuffer(PassFamily family, VulkanImage[] images, int width, int height) {
            this.family = family;
            this.images = images;
            try (MemoryStack stack = stackPush()) {
                var info = VkFramebufferCreateInfo.calloc(stack)
                        .sType$Default()
                        .renderPass(family.renderPass(PassFamily.NO_ASPECTS, PassFamily.NO_ASPECTS))
                        .pAttachments(stack.longs(Arrays.stream(images)
                                .mapToLong(image -> image.attachmentView)
                                .toArray()))
                        .width(width)
                        .height(height)
                        .layers(1);
                handle = Gpu.create("vkCreateFramebuffer", out -> vkCreateFramebuffer(gpu.device, info, null, out));
            }
            synchronized (gpu) {
                Arrays.stream(images).distinct().forEach(image -> {
                    places.put(image, image.framebuffers.size());
                    image.framebuffers.add(this);
                });
            }
        }

        void destroy() {
            for (VulkanImage image : places.keySet()) {
                int place = places.getInt(image);
                Framebuffer last = image.framebuffers.remove(image.framebuffers.size() - 1);
                if (place < image.framebuffers.size()) {
                    image.framebuffers.set(place, last);
                    last.places.put(image, place);
                }
            }
            vkDestroyFramebuffer(gpu.device, handle, null);
        }
    }
}
