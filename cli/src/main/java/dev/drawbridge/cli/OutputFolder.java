package dev.drawbridge.cli;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A folder that a command fills with files whose names it does not know beforehand. They wait in a draft folder. */
final class OutputFolder {
    final Path path;

    private @Nullable Path draft;
    private boolean closed;

    OutputFolder(Path path) {
        this.path = path;
    }

    /** Refuses before the run a folder that could not be made or filled after it. */
    void check() throws IOException {
        Path existing = nearestExisting().toRealPath();
        if (!Files.isDirectory(existing)) {
            throw new BadInputException("a folder is needed, and " + existing + " is a file");
        }
        if (!Files.isWritable(existing)) {
            throw new AccessDeniedException(path.toString());
        }
    }

    /** Returns the real path that the folder has or will have. */
    Path target() throws IOException {
        Path existing = nearestExisting();
        Path absolute = path.toAbsolutePath();
        Path target = existing.toRealPath();
        for (int name = existing.getNameCount(); name < absolute.getNameCount(); name++) {
            target = target.resolve(absolute.getName(name));
        }
        return target.normalize();
    }

    private Path nearestExisting() {
        Path at = path.toAbsolutePath();
        while (!Files.exists(at, LinkOption.NOFOLLOW_LINKS)) {
            at = Objects.requireNonNullElse(at.getParent(), Path.of("."));
        }
        return at;
    }

    /** Returns the folder to write in. */
    synchronized Path draft() {
        try {
            if (closed) {
                throw new IOException("interrupted");
            }
            if (draft == null) {
                draft = Files.createTempDirectory("drawbridge-");
            }
            return draft;
        } catch (IOException e) {
            throw new BadInputException(path, e);
        }
    }

    /** Returns the files that have been written so far. */
    synchronized List<Path> drafts() throws IOException {
        return draft == null ? List.of() : UserFiles.filesIn(draft);
    }

    synchronized void close() throws IOException {
        closed = true;
        if (draft != null) {
            for (Path file : drafts()) {
                Files.delete(file);
            }
            Files.delete(draft);
        }
        draft = null;
    }
}
