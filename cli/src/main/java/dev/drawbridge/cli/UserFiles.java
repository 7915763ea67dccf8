package dev.drawbridge.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Keeps a command from destroying a file. It finds the command's files by the types of its arguments: an {@link
 * OutputFile} or {@link OutputFolder} is written, and a {@link Path} is read. No output may be an input or another
 * output, and all stay drafts until {@link #commit}.
 */
final class UserFiles {
    private final List<Path> inputs = new ArrayList<>();
    private final Map<OutputFile, String> flagByFile = new LinkedHashMap<>();
    private final Map<OutputFolder, String> flagByFolder = new LinkedHashMap<>();

    /** Finds and checks the files. Of a folder that is an input, the command reads those that {@code isRead} accepts. */
    void find(CommandSpec command, Predicate<Path> isRead) {
        for (ArgSpec argument : command.args()) {
            String flag = argument instanceof OptionSpec option ? option.longestName() : argument.paramLabel();
            Object value = argument.getValue();
            if (value instanceof Collection<?> values) {
                values.forEach(each -> add(flag, each, isRead));
            } else {
                add(flag, value, isRead);
            }
        }
        flagByFolder.keySet().forEach(folder -> attempt(folder.path, folder::check));
        check();
    }

    private void add(String flag, @Nullable Object value, Predicate<Path> isRead) {
        if (value instanceof OutputFile file) {
            flagByFile.put(file, flag);
        } else if (value instanceof OutputFolder folder) {
            flagByFolder.put(folder, flag);
        } else if (value instanceof Path input && Files.isDirectory(input)) {
            attempt(input, () -> filesIn(input).stream().filter(isRead).forEach(inputs::add));
        } else if (value instanceof Path input) {
            inputs.add(input);
        }
    }

    private void check() {
        Map<Object, String> useByIdentity = new HashMap<>();
        for (Path input : inputs) {
            attempt(input, () -> useByIdentity.put(identity(input), input + ", which is an input"));
        }
        flagByFile.forEach((file, flag) -> attempt(file.path, () -> {
            file.check();
            Object identity = identity(file.target());
            String use = useByIdentity.get(identity);
            if (use != null) {
                throw new BadInputException("%s %s would overwrite %s".formatted(flag, file, use));
            }
            if (!file.isPipeOrDevice()) {
                useByIdentity.put(identity, "%s, which %s writes".formatted(file, flag));
            }
            for (Map.Entry<OutputFolder, String> folder : flagByFolder.entrySet()) {
                if (folder.getKey().target().startsWith(file.target())) {
                    throw new BadInputException(
                            "%s %s is where %s needs a folder".formatted(flag, file, folder.getValue()));
                }
            }
        }));
    }

    /** Is equal for all names of one file, hard links included. */
    private static Object identity(Path file) throws IOException {
        if (!Files.exists(file)) {
            return file.toAbsolutePath();
        }
        Object key = Files.readAttributes(file, BasicFileAttributes.class).fileKey();
        return key != null ? key : file.toRealPath();
    }

    /** Replaces the old outputs with all that has been written so far. */
    synchronized void commit() {
        Map<OutputFile, Path> draftByMember = new LinkedHashMap<>();
        flagByFolder.forEach((folder, flag) -> attempt(folder.path, () -> {
            for (Path draft : folder.drafts()) {
                Files.createDirectories(folder.path);
                OutputFile member = new OutputFile(folder.path.resolve(Objects.requireNonNull(draft.getFileName())));
                flagByFile.put(member, flag);
                draftByMember.put(member, draft);
            }
        }));
        if (!draftByMember.isEmpty()) {
            check(); // Their names are known only now.
        }
        draftByMember.forEach((member, draft) -> attempt(member.path, () -> member.write(Files.readAllBytes(draft))));
        flagByFile.keySet().forEach(OutputFile::commit);
        flagByFile.keySet().removeAll(draftByMember.keySet());
    }

    /** Deletes the drafts that are left. Any thread may call it, and it waits for a commit that has begun. */
    synchronized void close(boolean keepCutStreams) {
        flagByFile.keySet().forEach(file -> tidy(() -> file.close(keepCutStreams)));
        flagByFolder.keySet().forEach(folder -> tidy(folder::close));
    }

    static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        }
    }

    @FunctionalInterface
    private interface FileWork {
        void run() throws IOException;
    }

    private static void attempt(Path file, FileWork work) {
        try {
            work.run();
        } catch (IOException e) {
            throw new BadInputException(file, e);
        }
    }

    private static void tidy(FileWork work) {
        try {
            work.run();
        } catch (IOException e) {
            LoggerFactory.getLogger(UserFiles.class).warn("a draft could not be deleted: {}", e.toString());
        }
    }
}
