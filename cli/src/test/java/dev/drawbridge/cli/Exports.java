package dev.drawbridge.cli;

import dev.drawbridge.Drawbridge;
import dev.drawbridge.agx.AgxBackend;
import dev.drawbridge.memory.GuestMemory;
import dev.drawbridge.metal.MetalBackend;
import dev.drawbridge.vulkan.VulkanBackend;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** What the published modules on the class path export to everyone. */
final class Exports {
    private static final List<Class<?>> ONE_CLASS_OF_EACH_MODULE =
            List.of(GuestMemory.class, Drawbridge.class, VulkanBackend.class, MetalBackend.class, AgxBackend.class);

    private Exports() {}

    /** Returns what a modular program relies on, in lines such as {@code dev.drawbridge.core exports dev.drawbridge}. */
    static List<String> directives() {
        return modules().stream()
                .map(ModuleReference::descriptor)
                .flatMap(module -> Stream.concat(
                                packages(module).map(name -> "exports " + name),
                                module.requires().stream()
                                        .filter(other -> other.modifiers()
                                                .contains(ModuleDescriptor.Requires.Modifier.TRANSITIVE))
                                        .map(other -> "requires transitive " + other.name()))
                        .map(directive -> module.name() + " " + directive))
                .sorted()
                .toList();
    }

    /** Returns the class files by their paths. */
    static SortedMap<String, byte[]> classes() throws IOException {
        SortedMap<String, byte[]> classes = new TreeMap<>();
        for (ModuleReference module : modules()) {
            List<String> packages = packages(module.descriptor()).toList();
            try (ModuleReader reader = module.open();
                    Stream<String> paths = reader.list()) {
                for (String path : paths.toList()) {
                    if (packages.contains(
                            path.replaceFirst("/[^/]*\\.class$", "").replace('/', '.'))) {
                        try (InputStream in = reader.open(path).orElseThrow()) {
                            classes.put(path, in.readAllBytes());
                        }
                    }
                }
            }
        }
        return classes;
    }

    /** The same classes give the same bytes. */
    static Path writeJar(SortedMap<String, byte[]> classes, Path jar) throws IOException {
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
            for (Map.Entry<String, byte[]> file : classes.entrySet()) {
                ZipEntry entry = new ZipEntry(file.getKey());
                entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
                out.putNextEntry(entry);
                out.write(file.getValue());
            }
        }
        return jar;
    }

    private static Stream<String> packages(ModuleDescriptor module) {
        return module.exports().stream().filter(export -> !export.isQualified()).map(ModuleDescriptor.Exports::source);
    }

    private static List<ModuleReference> modules() {
        return ONE_CLASS_OF_EACH_MODULE.stream()
                .map(type -> Path.of(URI.create(
                        type.getProtectionDomain().getCodeSource().getLocation().toString())))
                .flatMap(location -> ModuleFinder.of(location).findAll().stream())
                .toList();
    }
}
