package dev.drawbridge.cli;

/** A run went to its end, and a check of its result failed. */
final class FailureException extends RuntimeException {
    private static final long serialVersionUID = 1;

    FailureException(String message) {
        super(message);
    }
}
