package dev.drawbridge.bench.peer;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.EXTDebugUtils.VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT;
import static org.lwjgl.vulkan.EXTDebugUtils.VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT;
import static org.lwjgl.vulkan.EXTDebugUtils.VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT;
import static org.lwjgl.vulkan.EXTDebugUtils.VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT;
import static org.lwjgl.vulkan.EXTDebugUtils.VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
import static org.lwjgl.vulkan.EXTDebugUtils.vkCreateDebugUtilsMessengerEXT;
import static org.lwjgl.vulkan.EXTDebugUtils.vkDestroyDebugUtilsMessengerEXT;
import static org.lwjgl.vulkan.EXTValidationFeatures.VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME;
import static org.lwjgl.vulkan.EXTValidationFeatures.VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
import static org.lwjgl.vulkan.KHRPortabilityEnumeration.VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
import static org.lwjgl.vulkan.KHRPortabilityEnumeration.VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME;
import static org.lwjgl.vulkan.VK10.VK_FALSE;
import static org.lwjgl.vulkan.VK10.VK_SUCCESS;
import static org.lwjgl.vulkan.VK10.vkCreateInstance;
import static org.lwjgl.vulkan.VK10.vkDestroyInstance;
import static org.lwjgl.vulkan.VK10.vkEnumerateDeviceExtensionProperties;
import static org.lwjgl.vulkan.VK10.vkEnumerateInstanceExtensionProperties;
import static org.lwjgl.vulkan.VK10.vkEnumeratePhysicalDevices;
import static org.lwjgl.vulkan.VK10.vkGetPhysicalDeviceProperties;
import static org.lwjgl.vulkan.VK12.VK_API_VERSION_1_2;

import java.util.concurrent.atomic.AtomicLong;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkApplicationInfo;
import org.lwjgl.vulkan.VkDebugUtilsMessengerCallbackDataEXT;
import org.lwjgl.vulkan.VkDebugUtilsMessengerCallbackEXT;
import org.lwjgl.vulkan.VkDebugUtilsMessengerCreateInfoEXT;
import org.lwjgl.vulkan.VkExtensionProperties;
import org.lwjgl.vulkan.VkInstance;
import org.lwjgl.vulkan.VkInstanceCreateInfo;
import org.lwjgl.vulkan.VkPhysicalDevice;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties;
import org.lwjgl.vulkan.VkValidationFeaturesEXT;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A Vulkan instance apart from the library's, and its physical device of a given name. */
final class PeerInstance {
    private static final Logger LOG = LoggerFactory.getLogger(PeerInstance.class);

    final VkPhysicalDevice physical;
    final VkPhysicalDeviceProperties properties = VkPhysicalDeviceProperties.create();
    final AtomicLong validationMessages = new AtomicLong();

    PeerInstance(String deviceName, boolean validate, Closer closer) {
        try (MemoryStack stack = stackPush()) {
            var info = VkInstanceCreateInfo.calloc(stack)
                    .sType$Default()
                    .pApplicationInfo(
                            VkApplicationInfo.calloc(stack).sType$Default().apiVersion(VK_API_VERSION_1_2));
            PointerBuffer extensions = stack.mallocPointer(3);
            if (listsPortableDrivers()) {
                extensions.put(stack.UTF8(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME));
                info.flags(VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR);
            }
            if (validate) {
                extensions.put(stack.UTF8(VK_EXT_DEBUG_UTILS_EXTENSION_NAME));
                extensions.put(stack.UTF8(VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME));
                info.ppEnabledLayerNames(stack.pointers(stack.UTF8("VK_LAYER_KHRONOS_validation")))
                        .pNext(VkValidationFeaturesEXT.calloc(stack)
                                .sType$Default()
                                .pEnabledValidationFeatures(
                                        stack.ints(VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT)));
            }
            PointerBuffer handle = stack.mallocPointer(1);
            check(vkCreateInstance(info.ppEnabledExtensionNames(extensions.flip()), null, handle), "vkCreateInstance");
            VkInstance instance = new VkInstance(handle.get(0), info);
            closer.add(() -> vkDestroyInstance(instance, null));
            if (validate) {
                listen(instance, stack, closer);
            }
            physical = find(instance, deviceName, stack);
        }
    }

    static void check(int result, String call) {
        if (result != VK_SUCCESS) {
            throw new IllegalStateException(call + " failed with VkResult " + result);
        }
    }

    boolean hasDeviceExtension(String name) {
        int[] count = {0};
        check(vkEnumerateDeviceExtensionProperties(physical, (String) null, count, null), "listing extensions");
        var all = VkExtensionProperties.create(count[0]);
        check(vkEnumerateDeviceExtensionProperties(physical, (String) null, count, all), "listing extensions");
        return all.stream().anyMatch(each -> each.extensionNameString().equals(name));
    }

    private static boolean listsPortableDrivers() {
        int[] count = {0};
        check(vkEnumerateInstanceExtensionProperties((String) null, count, null), "listing extensions");
        var all = VkExtensionProperties.create(count[0]);
        check(vkEnumerateInstanceExtensionProperties((String) null, count, all), "listing extensions");
        return all.stream()
                .anyMatch(each -> each.extensionNameString().equals(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME));
    }

    private VkPhysicalDevice find(VkInstance instance, String name, MemoryStack stack) {
        int[] count = {0};
        check(vkEnumeratePhysicalDevices(instance, count, null), "vkEnumeratePhysicalDevices");
        PointerBuffer handles = stack.mallocPointer(count[0]);
        check(vkEnumeratePhysicalDevices(instance, count, handles), "vkEnumeratePhysicalDevices");
        while (handles.hasRemaining()) {
            VkPhysicalDevice device = new VkPhysicalDevice(handles.get(), instance);
            vkGetPhysicalDeviceProperties(device, properties);
            if (properties.deviceNameString().equals(name)) {
                return device;
            }
        }
        throw new IllegalStateException("there is no Vulkan device named '" + name + "'");
    }

    private void listen(VkInstance instance, MemoryStack stack, Closer closer) {
        var callback = VkDebugUtilsMessengerCallbackEXT.create((severity, types, data, user) -> {
            validationMessages.incrementAndGet();
            LOG.error("{}", VkDebugUtilsMessengerCallbackDataEXT.create(data).pMessageString());
            return VK_FALSE;
        });
        closer.add(callback::free);
        var info = VkDebugUtilsMessengerCreateInfoEXT.calloc(stack)
                .sType$Default()
                .messageSeverity(
                        VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT)
                .messageType(VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT
                        | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT)
                .pfnUserCallback(callback);
        long[] messenger = {0};
        check(vkCreateDebugUtilsMessengerEXT(instance, info, null, messenger), "vkCreateDebugUtilsMessengerEXT");
        closer.add(() -> vkDestroyDebugUtilsMessengerEXT(instance, messenger[0], null));
    }
}
