package dev.drawbridge.fuzz;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Files for the parsers that take a path. */
public final class Scratch {
    private Scratch() {}

    public static Path file(String ending) {
        try {
            Path file = Files.createTempFile("drawbridge fuzz", ending);
            file.toFile().deleteOnExit();
            return file;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
