package dev.drawbridge.spi.device;

import dev.drawbridge.DeviceException;

/** The one failure that a {@link Device} survives: the call had no effect, and may work once memory has been freed. */
public final class OutOfMemory extends DeviceException {
    private static final long serialVersionUID = 1;

    public OutOfMemory(String message) {
        super(message);
    }
}
