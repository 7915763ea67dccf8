package dev.drawbridge.cli;

import dev.drawbridge.Counter;
import dev.drawbridge.Decision;
import dev.drawbridge.Replay;
import dev.drawbridge.bench.scene.Outcome;
import dev.drawbridge.bench.scene.Picture;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "explain",
        description = "Says what caused each pass break, copy, snapshot, stall and flush in a capture.")
final class ExplainCommand extends Subcommand {
    private static final int EXAMPLES = 3;

    @Mixin
    CaptureFile input = new CaptureFile();

    @Mixin
    DeviceFlags device = new DeviceFlags();

    @Option(names = "--all", description = "Lists every decision, not only the first few of each cause.")
    boolean all;

    /** The decisions of one kind and cause. */
    private static final class Group {
        final List<Decision> examples = new ArrayList<>();
        long count;
    }

    private final Map<String, Group> groups = new LinkedHashMap<>();

    @Override
    void run(PrintWriter out) {
        if (device.backend.equals(AgxFlags.BACKEND)) {
            throw new BadInputException("explain is for vulkan and metal; on agx, replay --out lists each flush");
        }
        Outcome outcome = device.stage(new OutputFlags()).run((memory, bridge) -> {
            try (Replay replay = input.open(bridge)) {
                replay.onDecision(decision -> add(decision, out));
                input.play(replay, spec.commandLine().getErr());
            } catch (IOException e) {
                throw new BadInputException(input.file, e);
            }
            return new Picture(1, IntStream.of(0));
        });
        out.printf(
                "device: %s%nframes: %,d, draws: %,d, render passes: %,d%n",
                outcome.device(),
                outcome.count(Counter.FRAMES),
                outcome.count(Counter.DRAWS),
                outcome.count(Counter.RENDER_PASSES));
        if (groups.isEmpty()) {
            out.println("There was no pass break, copy, snapshot, stall or flush.");
        }
        groups.entrySet().stream()
                .sorted(Comparator.comparingLong(group -> -group.getValue().count))
                .forEach(group -> print(group.getKey(), group.getValue(), out));
        DeviceFlags.requireCleanValidation(outcome);
    }

    private void add(Decision decision, PrintWriter out) {
        String title = decision.kind().name().toLowerCase(Locale.ROOT).replace('_', ' ') + ": " + decision.cause();
        Group group = groups.computeIfAbsent(title, unused -> new Group());
        if (group.count++ < EXAMPLES) {
            group.examples.add(decision);
        }
        if (all) {
            out.println(where(decision) + ": " + title);
        }
    }

    private static void print(String title, Group group, PrintWriter out) {
        out.printf("%n%,9d  %s%n", group.count, title);
        group.examples.forEach(decision -> out.printf("%13s%s%n", "", where(decision)));
        group.examples.stream()
                .map(Decision::advice)
                .distinct()
                .forEach(advice -> out.printf("%11sTry: %s%n", "", advice));
    }

    private static String where(Decision decision) {
        String command =
                "frame %d, command %d (%s)".formatted(decision.frame(), decision.commandIndex(), decision.command());
        return decision.sizeBytes() == 0
                ? command
                : "%s, bytes [0x%x, 0x%x)"
                        .formatted(command, decision.address(), decision.address() + decision.sizeBytes());
    }
}
