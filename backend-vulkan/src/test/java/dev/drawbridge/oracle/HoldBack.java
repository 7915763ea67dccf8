package dev.drawbridge.oracle;

import dev.drawbridge.spi.device.Device;
import dev.drawbridge.spi.device.DeviceBackend;
import dev.drawbridge.spi.device.Encoder;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes a GPU as slow as it may be: a batch reaches the queue only when somebody waits for it. Whatever the library
 * overwrites or frees too early is then certain to show, even on a renderer that would have finished long before.
 */
public final class HoldBack {
    private final Device device;
    private final Queue<Long> held = new ArrayDeque<>();

    private HoldBack(Device device) {
        this.device = device;
    }

    public static DeviceBackend of(DeviceBackend backend) {
        return new WrappedBackend(
                backend, device -> WrappedBackend.intercept(Device.class, device, new HoldBack(device)::handle));
    }

    /** Any thread may wait, and here waiting submits, so all other calls take turns with it. */
    private @Nullable Object handle(String method, Object[] arguments, Supplier<Object> forward) {
        switch (method) {
            case "submit" -> {
                return inTurn(() -> {
                    held.add((Long) arguments[0]);
                    return null;
                });
            }
            case "await" -> {
                release((Long) arguments[0]);
                return forward.get();
            }
            case "close" -> {
                release(Long.MAX_VALUE);
                return forward.get();
            }
            case "begin" -> {
                return WrappedBackend.intercept(
                        Encoder.class, (Encoder) inTurn(forward), (name, values, call) -> inTurn(call));
            }
            default -> {
                return inTurn(forward);
            }
        }
    }

    private synchronized @Nullable Object inTurn(Supplier<Object> call) {
        return call.get();
    }

    private synchronized void release(long ticket) {
        while (!held.isEmpty() && held.peek() <= ticket) {
            device.submit(held.remove());
        }
    }
}
