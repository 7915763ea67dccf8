package dev.drawbridge.cli;

/** A run went to its end, so its files are kept, and a check of its result failed. */
final class FailedCheckException extends FailureException {
    private static final long serialVersionUID = 1;

    FailedCheckException(String message) {
        super(message);
    }
}
