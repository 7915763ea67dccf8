package dev.drawbridge;

/** The host GPU could not be opened, cannot present to a window, or failed at its work. From a command, unless this is a
 * {@link DeviceLostException}, it means that memory ran out even after evicting: the call has had no effect, and may be made again. */
public class DeviceException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public DeviceException(String message) {
        super(message);
    }

    public DeviceException(String message, Throwable cause) {
        super(message, cause);
    }
}
