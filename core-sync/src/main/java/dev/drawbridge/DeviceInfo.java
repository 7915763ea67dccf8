package dev.drawbridge;

import java.util.Map;

/** Describes a host GPU. */
public interface DeviceInfo {

    /** Returns the name that {@link Option#DEVICE} is matched against. */
    String name();

    /** Returns the driver's name and version, for bug reports. */
    String driver();

    /** Is false for a renderer that runs on the CPU and for a model. */
    boolean isHardware();

    /** Returns the length of one tick of {@link Recorder#timestamp}. */
    double timestampTickNanos();

    /** Returns how many bits of a timestamp count before it wraps; 0 if the device has none, and refuses {@link Recorder#timestamp}. */
    default int timestampBits() {
        return Long.SIZE;
    }

    /** Says whether commands may use a feature, under the options that the device was opened or listed with. */
    default boolean supports(DeviceFeature feature) {
        return false;
    }

    /** Says whether commands may use a format in this way. */
    default boolean supports(Format format, FormatUse use) {
        return false;
    }

    /** Says for people which path each kind of work takes on this device. The wording may change. */
    Map<String, String> paths();
}
