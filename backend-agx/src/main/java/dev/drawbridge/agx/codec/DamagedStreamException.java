package dev.drawbridge.agx.codec;

/** Bytes that no encoder for the chip would have written. */
public final class DamagedStreamException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    DamagedStreamException(long address, String fault) {
        this("damaged stream at 0x%x: %s".formatted(address, fault));
    }

    DamagedStreamException(String message) {
        super(message);
    }
}
