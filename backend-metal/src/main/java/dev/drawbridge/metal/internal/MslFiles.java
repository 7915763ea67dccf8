package dev.drawbridge.metal.internal;

import dev.drawbridge.spi.device.ShaderStage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** Exports programs in the order of their compilation, under names such as {@code 003-tile.fragment.metal}. */
final class MslFiles {
    private final Path directory;

    private int programs;

    MslFiles(Path directory) {
        this.directory = directory;
        write(Map.of());
    }

    void write(MslProgram program) {
        String variant = program.readsTile() ? "-tile" : program.shaders.ownPixelMask != 0 ? "-snapshot" : "";
        Map<String, String> files = new LinkedHashMap<>();
        for (ShaderStage stage : program.stages()) {
            String name = String.format(Locale.ROOT, "%03d%s.%s.metal", programs + 1, variant, stage);
            files.put(name.toLowerCase(Locale.ROOT), program.translate(stage).source());
        }
        write(files);
        programs++;
    }

    private void write(Map<String, String> sourceByName) {
        try {
            Files.createDirectories(directory);
            for (Map.Entry<String, String> file : sourceByName.entrySet()) {
                Files.writeString(directory.resolve(file.getKey()), file.getValue());
            }
        } catch (IOException failure) {
            throw new UncheckedIOException("MSL cannot be written to " + directory + ": " + failure, failure);
        }
    }
}
