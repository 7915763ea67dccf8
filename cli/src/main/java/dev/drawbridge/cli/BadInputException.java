package dev.drawbridge.cli;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Supplier;

/** An argument or a file is wrong, and the user can put it right. */
final class BadInputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    BadInputException(String message) {
        super(message);
    }

    BadInputException(Path file, IOException cause) {
        super(file + ": " + reason(cause), cause);
    }

    /** Runs a look-up of something that the user typed, whose refusal is therefore the user's to read. */
    static <T> T ifRefused(Supplier<T> lookUp) {
        try {
            return lookUp.get();
        } catch (IllegalArgumentException e) {
            throw new BadInputException(Objects.toString(e.getMessage()));
        }
    }

    private static String reason(IOException e) {
        if (e instanceof NoSuchFileException) {
            return "no such file";
        }
        if (e instanceof AccessDeniedException) {
            return "permission denied";
        }
        return Objects.requireNonNullElse(
                e instanceof FileSystemException named ? named.getReason() : e.getMessage(), e.toString());
    }
}
