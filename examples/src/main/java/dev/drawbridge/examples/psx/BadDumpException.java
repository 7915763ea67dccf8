package dev.drawbridge.examples.psx;

import java.io.IOException;

/** A file is not a PlayStation GPU dump, or not a whole one. */
public final class BadDumpException extends IOException {
    private static final long serialVersionUID = 1;

    BadDumpException(String message) {
        super(message);
    }
}
