package dev.drawbridge.vulkan.internal;

import static org.lwjgl.system.MemoryUtil.memByteBuffer;
import static org.lwjgl.vulkan.EXTLayerSettings.VK_EXT_LAYER_SETTINGS_EXTENSION_NAME;
import static org.lwjgl.vulkan.EXTLayerSettings.VK_LAYER_SETTING_TYPE_BOOL32_EXT;
import static org.lwjgl.vulkan.VK10.VK_FALSE;

import java.util.List;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkInstanceCreateInfo;
import org.lwjgl.vulkan.VkLayerSettingEXT;
import org.lwjgl.vulkan.VkLayerSettingsCreateInfoEXT;

/** Configures MoltenVK for one instance. Other drivers ignore settings that name it. */
final class MoltenVkSettings {
    private MoltenVkSettings() {}

    /** Makes it bind each resource at a Metal index of its own, which is what shaders handed over as MSL expect. */
    static void turnOffArgumentBuffers(VkInstanceCreateInfo info, List<String> extensions, MemoryStack stack) {
        if (Extensions.ofInstance(null).contains(VK_EXT_LAYER_SETTINGS_EXTENSION_NAME)) {
            extensions.add(VK_EXT_LAYER_SETTINGS_EXTENSION_NAME);
            var settings = VkLayerSettingEXT.calloc(1, stack);
            settings.get(0)
                    .pLayerName(stack.UTF8("MoltenVK"))
                    .pSettingName(stack.UTF8("MVK_CONFIG_USE_METAL_ARGUMENT_BUFFERS"))
                    .type(VK_LAYER_SETTING_TYPE_BOOL32_EXT)
                    .pValues(memByteBuffer(stack.ints(VK_FALSE)))
                    .valueCount(1);
            info.pNext(
                    VkLayerSettingsCreateInfoEXT.calloc(stack).sType$Default().pSettings(settings));
        }
    }
}
