package dev.drawbridge.behaviour;

import dev.drawbridge.Options;
import dev.drawbridge.oracle.HoldBack;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.Device;
import dev.drawbridge.spi.device.DeviceBackend;
import dev.drawbridge.spi.device.Encoder;
import dev.drawbridge.vulkan.internal.VulkanProvider;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.concurrent.Callable;

/** The Vulkan backend with a hand in its calls, to plant faults and to hold work back. */
final class TamperedBackend implements DeviceBackend {
    /** Sees each call to the device or its encoder, and makes it or not. */
    interface Hook {
        Object around(String method, Object[] arguments, Callable<Object> call) throws Exception;
    }

    private final Hook hook;

    TamperedBackend(Hook hook) {
        this.hook = hook;
    }

    /** Runs no batch until someone waits for it, so that whatever was submitted is still in flight. */
    static DeviceBackend holdingBack() {
        return HoldBack.of(new VulkanProvider());
    }

    @Override
    public String name() {
        return "tampered";
    }

    @Override
    public Device openDevice(Options options, Tally tally) {
        return wrap(Device.class, new VulkanProvider().openDevice(options, tally));
    }

    private <T> T wrap(Class<T> type, T real) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    try {
                        Object result = hook.around(method.getName(), arguments, () -> method.invoke(real, arguments));
                        return result instanceof Encoder encoder ? wrap(Encoder.class, encoder) : result;
                    } catch (InvocationTargetException thrown) {
                        throw thrown.getCause();
                    }
                }));
    }
}
