package dev.drawbridge.oracle;

import dev.drawbridge.Options;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.Device;
import dev.drawbridge.spi.device.DeviceBackend;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A backend whose device is seen through a wrapper. */
public record WrappedBackend(DeviceBackend inner, UnaryOperator<Device> wrapper) implements DeviceBackend {

    /** Handles a call on a wrapped object; {@code forward} passes it on. */
    public interface Interceptor {
        @Nullable
        Object intercept(String method, Object[] arguments, Supplier<Object> forward);
    }

    /** Returns an object that sends each call of an interface through an interceptor. */
    public static <T> T intercept(Class<T> type, T inner, Interceptor interceptor) {
        InvocationHandler handler = (proxy, method, arguments) ->
                interceptor.intercept(method.getName(), arguments, () -> invoke(inner, method, arguments));
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }

    private static Object invoke(Object inner, Method method, Object[] arguments) {
        try {
            return method.invoke(inner, arguments);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause() instanceof RuntimeException cause
                    ? cause
                    : new IllegalStateException(thrown.getCause());
        } catch (IllegalAccessException closed) {
            throw new LinkageError(method.toString(), closed);
        }
    }

    @Override
    public String name() {
        return inner.name();
    }

    @Override
    public Device openDevice(Options options, Tally tally) {
        return wrapper.apply(inner.openDevice(options, tally));
    }
}
