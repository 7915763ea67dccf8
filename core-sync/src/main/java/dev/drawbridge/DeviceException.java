package dev.drawbridge;

/** The host GPU could not be opened or failed at its work. Unless this is a {@link DeviceLostException}, it ran out of memory even after evicting: the call has had no effect, and may be made again. */
public class DeviceException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public DeviceException(String message) {
        super(message);
    }

    public DeviceException(String message, Throwable cause) {
        super(message, cause);
    }
}
