package dev.drawbridge.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What one release promised, as {@link ReleaseWriter} left it in a folder of {@code releases}. */
record Release(Path folder) {
    static final Path ALL = Path.of("../releases");

    static List<Release> all() throws IOException {
        try (Stream<Path> files = Files.list(ALL)) {
            return files.filter(Files::isDirectory).sorted().map(Release::new).toList();
        }
    }

    /** The class files of the packages that it exported to everyone. */
    Path api() {
        return folder.resolve("api.jar");
    }

    /** One name a line, after a word for its kind. */
    Path names() {
        return folder.resolve("names.txt");
    }

    /** Returns the rest of each line of a kind. */
    List<String> names(String kind) throws IOException {
        List<String> names = Files.readAllLines(names()).stream()
                .filter(line -> line.startsWith(kind + " "))
                .map(line -> line.substring(kind.length() + 1))
                .toList();
        if (names.isEmpty()) {
            throw new IOException(names() + " names no " + kind);
        }
        return names;
    }
}
