package dev.drawbridge.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Counter;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A program that was written against a release still compiles, links and finds its options and counters. */
class ReleasedApiTest {
    private static final String RELEASES = "dev.drawbridge.cli.Release#all";

    /** Each said "not for implementing" in the first release that had it. Never add one that was released without. */
    private static final Set<String> NEVER_IMPLEMENTED = Set.of(
            "dev.drawbridge.Backend",
            "dev.drawbridge.agx.AgxBackend",
            "dev.drawbridge.agx.AgxBinding",
            "dev.drawbridge.agx.AgxDraw",
            "dev.drawbridge.agx.AgxLaunch",
            "dev.drawbridge.memory.Backing",
            "dev.drawbridge.memory.CpuHooks",
            "dev.drawbridge.memory.GuestMemory",
            "dev.drawbridge.memory.HostBlock",
            "dev.drawbridge.metal.MetalBackend",
            "dev.drawbridge.vulkan.VulkanBackend");

    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource(RELEASES)
    void modulesClassesAndMembersAreKept(Release release) throws IOException {
        assertThat(Exports.directives()).containsAll(release.names("module"));
        Path today = Exports.writeJar(Exports.classes(), folder.resolve("today.jar"));
        assertThat(ApiBreaks.between(release.api(), today, NEVER_IMPLEMENTED)).isEmpty();
    }

    @ParameterizedTest
    @MethodSource(RELEASES)
    void optionsTakeTheirValuesByName(Release release) throws IOException, ReflectiveOperationException {
        for (String line : release.names("option")) {
            List<String> words = List.of(line.split(" ", -1));
            Option<?> option = option(words.get(0));
            assertThat(option.name()).isEqualTo(words.get(1));
            for (String value : words.subList(2, words.size())) {
                Object set = Options.DEFAULTS.with(option.name(), value).get(option);
                String meant = set instanceof Boolean ? String.valueOf(value.matches("(?i)on|true")) : value;
                assertThat(set).as("%s=%s", option, value).hasToString(meant);
            }
        }
        Options off = Options.DEFAULTS.with("shortcuts", "off");
        for (String field : release.names("shortcut")) {
            Object whenOff = off.get(option(field));
            Object whenOn = off.with("shortcuts", "on").get(option(field));
            assertThat(List.of(whenOff, whenOn))
                    .as("%s with shortcuts off and on", field)
                    .containsExactly(false, true);
        }
    }

    private static Option<?> option(String field) throws ReflectiveOperationException {
        return (Option<?>) Option.class.getField(field).get(null);
    }

    @ParameterizedTest
    @MethodSource(RELEASES)
    void countersKeepTheirKeys(Release release) throws IOException {
        assertThat(List.of(Counter.values()))
                .map(counter -> counter.name() + " " + counter.key())
                .containsAll(release.names("counter"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            class A {}                            | class B {}                                  | CLASS_REMOVED
            class A {}                            | final class A {}                            | CLASS_NOW_NOT_EXTENDABLE
            class A {}                            | class A { public A(int x) {} }              | CONSTRUCTOR_REMOVED
            class A implements Cloneable {}       | class A {}                                  | INTERFACE_REMOVED
            class A { public void f() {} }        | class A { void f() {} }                     | METHOD_LESS_ACCESSIBLE
            enum A { X, Y }                       | enum A { X }                                | FIELD_REMOVED
            interface A { void f(int x); }        | interface A { default void f(long x) {} }   | METHOD_REMOVED
            interface A { void f(); }             | interface A { void f() throws Exception; }  | CHECKED_EXCEPTION
            interface A { Comparable<Long> f(); } | interface A { Comparable<Byte> f(); }       | other type arguments
            interface A { int X = 1; }            | interface A { int X = 2; }                  | no longer the constant 1
            interface A {}                        | interface A { void f(); }                   | must be a default
            interface A {}                        | interface A extends Runnable {}             | must be a default
            interface A { default void f() {} }   | interface A { void f(); }                   | must be a default
            interface A {}                        | sealed interface A { enum B implements A {} } | now sealed
            interface A {}                        | interface A { default void f() {} }         |
            interface Ours {}                     | interface Ours { void f(); }                |
            enum A { X }                          | enum A { W, X }                             |
            class A { Comparable<Long> f; }       | class A { Comparable<Byte> f; }             |
            class A { void f() {} }               | class A { public void g() {} }              |
            """)
    void theComparisonTellsBreaksFromAdditions(String was, String now, String expected) throws IOException {
        List<String> breaks = ApiBreaks.between(compile("old", was), compile("new", now), Set.of("p.Api$Ours"));
        if (expected == null) {
            assertThat(breaks).isEmpty();
        } else {
            assertThat(breaks).anyMatch(found -> found.contains(expected));
        }
    }

    private Path compile(String version, String member) throws IOException {
        Path root = Files.createDirectory(folder.resolve(version));
        Path source = Files.writeString(root.resolve("Api.java"), "package p; public interface Api { " + member + " }");
        String[] arguments = {"-proc:none", "-cp", root.toString(), "-d", root.toString(), source.toString()};
        assertThat(ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.err, arguments))
                .isZero();
        SortedMap<String, byte[]> classes = new TreeMap<>();
        for (Path file : UserFiles.filesIn(root.resolve("p"))) {
            classes.put("p/" + file.getFileName(), Files.readAllBytes(file));
        }
        return Exports.writeJar(classes, folder.resolve(version + ".jar"));
    }
}
