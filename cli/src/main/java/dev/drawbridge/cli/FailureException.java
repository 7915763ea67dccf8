package dev.drawbridge.cli;

/** A run failed for a reason that its message gives in full. */
class FailureException extends RuntimeException {
    private static final long serialVersionUID = 1;

    FailureException(String message) {
        super(message);
    }
}
