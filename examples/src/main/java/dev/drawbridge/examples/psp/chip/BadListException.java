package dev.drawbridge.examples.psp.chip;

/** A display list loops for ever, or names memory that is not there. The GPU stays usable for other lists. */
public final class BadListException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public BadListException(String message) {
        super(message);
    }

    public BadListException(String message, Throwable cause) {
        super(message, cause);
    }
}
