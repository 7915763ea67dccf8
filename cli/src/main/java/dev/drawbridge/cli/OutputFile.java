package dev.drawbridge.cli;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A file that a command writes. Its bytes go to a draft, which {@link UserFiles} puts in its place or deletes. */
final class OutputFile {
    private static final int MAX_LINKS = 40;

    final Path path;

    private @Nullable Path draft;
    private boolean draftIsInPlace;
    private boolean closed;

    OutputFile(Path path) {
        this.path = path;
    }

    /** Refuses before the run what could not be written after it. */
    void check() throws IOException {
        if (Files.isDirectory(path)) {
            throw new BadInputException("'" + path + "' is a folder");
        }
        if (!Files.isWritable(Files.exists(path) ? path : folderOf(target()))) {
            throw new AccessDeniedException(path.toString());
        }
    }

    /** Returns the real path that a write reaches, whether or not a file is there yet. */
    Path target() throws IOException {
        Path at = path.toAbsolutePath();
        for (int links = 0; links < MAX_LINKS; links++) {
            at = folderOf(at).toRealPath().resolve(at.getFileName());
            if (isDescriptor(at) || !Files.isSymbolicLink(at)) {
                return at;
            }
            at = at.resolveSibling(Files.readSymbolicLink(at));
        }
        throw new BadInputException(path + ": too many levels of symbolic links");
    }

    /** A pipe or a device has no old content to lose. */
    boolean isPipeOrDevice() {
        return Files.exists(path) && !Files.isRegularFile(path);
    }

    void write(byte[] content) {
        try (OutputStream out = open(false)) {
            out.write(content);
        } catch (IOException e) {
            throw new BadInputException(path, e);
        }
    }

    BufferedWriter writer() throws IOException {
        return new BufferedWriter(new OutputStreamWriter(open(false), StandardCharsets.UTF_8));
    }

    /** For content that is of use even if cut short: where there is no old file, it grows under its own name. */
    OutputStream stream() {
        try {
            return open(true);
        } catch (IOException e) {
            throw new BadInputException(path, e);
        }
    }

    private OutputStream open(boolean usefulIfCut) throws IOException {
        Path target = target();
        return isPipeOrDevice() || isDescriptor(target) ? Files.newOutputStream(path) : openDraft(target, usefulIfCut);
    }

    private synchronized OutputStream openDraft(Path target, boolean usefulIfCut) throws IOException {
        if (closed) {
            throw new IOException("interrupted");
        }
        if (draft == null) {
            Path folder = folderOf(target);
            draftIsInPlace = usefulIfCut && !Files.exists(target);
            if (draftIsInPlace) {
                draft = Files.createFile(target);
            } else if (Files.isWritable(folder)) {
                // Not createTempFile, which would hide the result from all but its owner.
                draft = Files.createFile(folder.resolve("drawbridge-" + UUID.randomUUID() + ".partial"));
                copyAccessRights(target, draft);
            } else {
                draft = Files.createTempFile("drawbridge-", ".partial");
            }
        }
        return Files.newOutputStream(draft);
    }

    /** Puts the draft, if there is one, in the old file's place. */
    synchronized void commit() {
        try {
            if (draft != null && !draftIsInPlace) {
                replace(target(), draft);
            }
            draft = null;
        } catch (IOException e) {
            throw new BadInputException(path, e);
        }
    }

    /** Deletes a draft that was not committed, and lets no other begin. */
    synchronized void close(boolean keepCutStream) throws IOException {
        closed = true;
        if (draft != null && !(draftIsInPlace && keepCutStream)) {
            Files.deleteIfExists(draft);
        }
        draft = null;
    }

    private static void replace(Path target, Path draft) throws IOException {
        try (FileChannel written = FileChannel.open(draft, StandardOpenOption.WRITE)) {
            written.force(true); // Or a power cut could leave an empty file in place of the old one.
        }
        try {
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } catch (FileSystemException nameIsFixed) {
            // A file that is mounted, or in someone else's folder, can be written but not renamed over.
            try (OutputStream out = Files.newOutputStream(target)) {
                Files.copy(draft, out);
            }
            Files.delete(draft);
        }
    }

    private static void copyAccessRights(Path old, Path draft) {
        PosixFileAttributeView view = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
        if (view == null || !Files.exists(old)) {
            return;
        }
        try {
            PosixFileAttributes rights = Files.readAttributes(old, PosixFileAttributes.class);
            view.setPermissions(rights.permissions());
            view.setGroup(rights.group());
            view.setOwner(rights.owner());
        } catch (IOException notAllowed) {
            LoggerFactory.getLogger(OutputFile.class).debug("{} changes its owner or mode", old, notAllowed);
        }
    }

    /** Such a path, as behind /dev/stdout, stands for a file that is open already, and a rename would miss that. */
    private static boolean isDescriptor(Path real) {
        return real.startsWith("/proc") || real.startsWith("/dev/fd");
    }

    private static Path folderOf(Path file) {
        Path folder = file.getParent();
        if (folder == null || !Files.isDirectory(folder)) {
            throw new BadInputException("there is no folder " + folder);
        }
        return folder;
    }

    @Override
    public String toString() {
        return path.toString();
    }
}
