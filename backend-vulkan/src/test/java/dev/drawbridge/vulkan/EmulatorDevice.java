package dev.drawbridge.vulkan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.EXTDebugUtils.VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT;
import static org.lwjgl.vulkan.EXTDebugUtils.VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT;
import static org.lwjgl.vulkan.EXTDebugUtils.vkCreateDebugUtilsMessengerEXT;
import static org.lwjgl.vulkan.EXTDebugUtils.vkDestroyDebugUtilsMessengerEXT;
import static org.lwjgl.vulkan.VK10.VK_FALSE;
import static org.lwjgl.vulkan.VK10.VK_NULL_HANDLE;
import static org.lwjgl.vulkan.VK10.VK_SUCCESS;
import static org.lwjgl.vulkan.VK10.vkCreateDevice;
import static org.lwjgl.vulkan.VK10.vkCreateInstance;
import static org.lwjgl.vulkan.VK10.vkDestroyDevice;
import static org.lwjgl.vulkan.VK10.vkDestroyInstance;
import static org.lwjgl.vulkan.VK10.vkDeviceWaitIdle;
import static org.lwjgl.vulkan.VK10.vkEnumeratePhysicalDevices;
import static org.lwjgl.vulkan.VK10.vkGetDeviceQueue;
import static org.lwjgl.vulkan.VK10.vkGetPhysicalDeviceProperties;
import static org.lwjgl.vulkan.VK10.vkQueueSubmit;
import static org.lwjgl.vulkan.VK12.VK_API_VERSION_1_2;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkApplicationInfo;
import org.lwjgl.vulkan.VkDebugUtilsMessengerCallbackDataEXT;
import org.lwjgl.vulkan.VkDebugUtilsMessengerCallbackEXT;
import org.lwjgl.vulkan.VkDebugUtilsMessengerCreateInfoEXT;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkDeviceCreateInfo;
import org.lwjgl.vulkan.VkInstance;
import org.lwjgl.vulkan.VkInstanceCreateInfo;
import org.lwjgl.vulkan.VkPhysicalDevice;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties;
import org.lwjgl.vulkan.VkQueue;
import org.lwjgl.vulkan.VkSubmitInfo;

/** A validated instance and a device, made and destroyed as an emulator would. */
public final class EmulatorDevice implements AutoCloseable {
    final VkInstance instance;
    final VkPhysicalDevice physical;
    VkDevice device;
    VkQueue queue;
    int family;
    private Lock queueLock;

    /** Takes the first device with this in its name. */
    public EmulatorDevice(String name, String... instanceExtensions) {
        try (MemoryStack stack = stackPush()) {
            var application = VkApplicationInfo.calloc(stack).sType$Default().apiVersion(VK_API_VERSION_1_2);
            var info = VkInstanceCreateInfo.calloc(stack)
                    .sType$Default()
                    .pApplicationInfo(application)
                    .ppEnabledLayerNames(names(stack, "VK_LAYER_KHRONOS_validation"))
                    .ppEnabledExtensionNames(names(stack, instanceExtensions));
            // Keeps the drivers loaded: NVIDIA's does not survive being unloaded often.
            assertThat(VulkanBackend.devices()).isNotEmpty();
            PointerBuffer handles = stack.mallocPointer(16);
            assertThat(vkCreateInstance(info, null, handles)).isEqualTo(VK_SUCCESS);
            instance = new VkInstance(handles.get(0), info);
            int[] count = {handles.remaining()};
            vkEnumeratePhysicalDevices(instance, count, handles);
            physical = IntStream.range(0, count[0])
                    .mapToObj(index -> new VkPhysicalDevice(handles.get(index), instance))
                    .filter(each -> nameOf(each).contains(name))
                    .findFirst()
                    .orElseThrow();
        }
    }

    private static String nameOf(VkPhysicalDevice device) {
        var properties = VkPhysicalDeviceProperties.create();
        vkGetPhysicalDeviceProperties(device, properties);
        return properties.deviceNameString();
    }

    static PointerBuffer names(MemoryStack stack, String... names) {
        PointerBuffer pointers = stack.mallocPointer(names.length);
        Arrays.stream(names).forEach(name -> pointers.put(stack.UTF8(name)));
        return pointers.flip();
    }

    /** Makes the device that the library suggests, after a change to that, and has it adopted. */
    public VulkanBackend adopt(Lock lock, Consumer<VkDeviceCreateInfo> addOwnNeeds) {
        queueLock = lock;
        VulkanBackend backend = VulkanBackend.withSuggestedDevice(instance.address(), physical.address(), address -> {
            VkDeviceCreateInfo info = VkDeviceCreateInfo.create(address);
            addOwnNeeds.accept(info);
            family = info.pQueueCreateInfos().queueFamilyIndex();
            device = createDevice(info);
            return VulkanBackend.adopting(
                    instance.address(), physical.address(), device.address(), address, family, 0, queueLock);
        });
        PointerBuffer handle = PointerBuffer.allocateDirect(1);
        vkGetDeviceQueue(device, family, 0, handle);
        queue = new VkQueue(handle.get(0), device);
        return backend;
    }

    private VkDevice createDevice(VkDeviceCreateInfo info) {
        PointerBuffer handle = PointerBuffer.allocateDirect(1);
        assertThat(vkCreateDevice(physical, info, null, handle)).isEqualTo(VK_SUCCESS);
        return new VkDevice(handle.get(0), physical, info);
    }

    /** The emulator's own use of the queue. */
    void useQueue() {
        queueLock.lock();
        try {
            assertThat(vkQueueSubmit(queue, VkSubmitInfo.create().sType$Default(), VK_NULL_HANDLE))
                    .isEqualTo(VK_SUCCESS);
            assertThat(vkDeviceWaitIdle(device)).isEqualTo(VK_SUCCESS);
        } finally {
            queueLock.unlock();
        }
    }

    /** Fails if the layer finds an object left on the device. */
    @Override
    public void close() {
        List<String> complaints = new ArrayList<>();
        if (device != null && instance.getCapabilities().VK_EXT_debug_utils) {
            destroyDevice(complaints);
        } else if (device != null) {
            vkDestroyDevice(device, null);
        }
        vkDestroyInstance(instance, null);
        assertThat(complaints).isEmpty();
    }

    private void destroyDevice(List<String> complaints) {
        try (var callback = VkDebugUtilsMessengerCallbackEXT.create((severity, types, data, user) -> {
            complaints.add(VkDebugUtilsMessengerCallbackDataEXT.create(data).pMessageString());
            return VK_FALSE;
        })) {
            var info = VkDebugUtilsMessengerCreateInfoEXT.create()
                    .sType$Default()
                    .messageSeverity(VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT)
                    .messageType(VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT)
                    .pfnUserCallback(callback);
            long[] messenger = {0};
            assertThat(vkCreateDebugUtilsMessengerEXT(instance, info, null, messenger))
                    .isEqualTo(VK_SUCCESS);
            vkDestroyDevice(device, null);
            vkDestroyDebugUtilsMessengerEXT(instance, messenger[0], null);
        }
    }
}
