package dev.drawbridge.pixels;

import dev.drawbridge.Capture;
import dev.drawbridge.Drawbridge;
import dev.drawbridge.Options;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Captures each device that one test opens, in a file of its own. */
final class ConsoleCaptures {
    private final Path folder;
    private final String prefix;
    private final List<String> files = new ArrayList<>();

    ConsoleCaptures(Path folder, String prefix) {
        this.folder = folder;
        this.prefix = prefix;
    }

    Capture start(Drawbridge gpu, Options options) {
        String name = "%s-%d.capture".formatted(prefix, files.size() + 1);
        files.add(name + " with options " + options);
        try {
            return gpu.capture(Files.newOutputStream(folder.resolve(name)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns each file's name, and the options that it ran with. */
    List<String> files() {
        return files;
    }
}
