package dev.drawbridge.shader;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The folder that holds a pipeline cache. A cache only saves time, so trouble with its file is logged and passed over. */
final class CacheFolder {
    private static final Logger LOG = LoggerFactory.getLogger(CacheFolder.class);
    private static final String FILE_NAME = "drawbridge-pipelines.cache";
    private static final long MAX_BYTES = 512 << 20;

    private final Path folder;
    private final Path file;

    CacheFolder(String name) {
        try {
            folder = Files.isDirectory(Path.of(name)) ? Path.of(name) : Files.createDirectories(Path.of(name));
        } catch (IOException | InvalidPathException unusable) {
            throw new IllegalArgumentException(
                    "option pipelineCache: '%s' is no folder and cannot be made one (%s)".formatted(name, unusable),
                    unusable);
        }
        file = folder.resolve(FILE_NAME);
    }

    Optional<CacheFile> read(String identity) {
        if (!Files.exists(file)) {
            return Optional.empty();
        }
        try {
            checkSize(Files.size(file));
            CacheFile content = CacheFile.decode(Files.readAllBytes(file));
            if (content.identity().equals(identity)) {
                return Optional.of(content);
            }
            LOG.info("{} was made with another driver or other options, and will be replaced", file);
        } catch (IOException unusable) {
            LOG.warn("{} is not used, and will be replaced: {}", file, unusable.toString());
        }
        return Optional.empty();
    }

    /** Another process, or the next run after a crash, finds the old file or the new one, whole. */
    void write(CacheFile content) {
        try {
            byte[] bytes = content.encode();
            checkSize(bytes.length);
            Path draft = Files.createTempFile(folder, FILE_NAME, ".draft");
            try {
                Files.move(Files.write(draft, bytes), file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException failure) {
            LOG.warn("{} could not be written: {}", file, failure.toString());
        }
    }

    private static void checkSize(long bytes) throws IOException {
        if (bytes > MAX_BYTES) {
            throw new IOException("it has %d bytes, beyond the limit of %d".formatted(bytes, MAX_BYTES));
        }
    }
}
