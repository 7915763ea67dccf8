package dev.drawbridge;

/** A shader did not compile, or asks for something that cannot be bound. */
public final class ShaderException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    public ShaderException(String message) {
        super(message);
    }
}
