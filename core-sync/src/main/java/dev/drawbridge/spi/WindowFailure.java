package dev.drawbridge.spi;

import dev.drawbridge.DeviceException;

/** A {@link Screen} cannot go on with its window, and the device is none the worse. */
public final class WindowFailure extends DeviceException {
    private static final long serialVersionUID = 1;

    public WindowFailure(String message) {
        super(message);
    }
}
