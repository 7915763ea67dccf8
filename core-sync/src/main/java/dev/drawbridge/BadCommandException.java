package dev.drawbridge;

/** A call was refused before it changed anything. The message names the argument, the range and the limit. */
public final class BadCommandException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    public BadCommandException(String message) {
        super(message);
    }
}
