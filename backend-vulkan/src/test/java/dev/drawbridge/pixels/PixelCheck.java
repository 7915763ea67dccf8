package dev.drawbridge.pixels;

import dev.drawbridge.BadCommandException;
import dev.drawbridge.DeviceInfo;
import dev.drawbridge.Format;
import dev.drawbridge.FormatUse;
import dev.drawbridge.Options;
import dev.drawbridge.oracle.CheckRequest;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary.Failure;
import org.opentest4j.MultipleFailuresError;

/** The part of {@code drawbridge check} that runs pixel tests: one of each class by turns, so a short run is still a wide one. */
public final class PixelCheck {
    private record Test(String name, String id) {}

    private final CheckRequest request;
    private final Launcher launcher = LauncherFactory.create();
    private int passed;
    private int failed;
    private int limited;

    private PixelCheck(CheckRequest request) {
        this.request = request;
    }

    public static void main(String[] arguments) {
        CheckRequest.serve(arguments, request -> new PixelCheck(request).passes());
    }

    private boolean passes() {
        System.setProperty("drawbridge.backend", request.backend());
        Console.overrule = request::overrule;
        Queue<Queue<Test>> classes = discover();
        int all = classes.stream().mapToInt(Queue::size).sum();
        if (all == 0) {
            throw new IllegalArgumentException("no pixel test has '" + request.pixelTests() + "' in its name");
        }
        do {
            Queue<Test> tests = classes.remove();
            run(tests.remove());
            if (!tests.isEmpty()) {
                classes.add(tests);
            }
        } while (!classes.isEmpty() && request.hasTime());
        System.out.printf(
                "%d pixel tests passed, %d failed, %d need a format that is lacking, %d not reached%n",
                passed, failed, limited, all - passed - failed - limited);
        return failed == 0;
    }

    private Queue<Queue<Test>> discover() {
        TestPlan plan = launcher.discover(
                selecting(DiscoverySelectors.selectPackage(getClass().getPackageName())));
        Random random = new Random(request.seed());
        List<List<Test>> classes = new ArrayList<>();
        for (var testClass : plan.getChildren(plan.getRoots().iterator().next())) {
            List<Test> tests = new ArrayList<>();
            for (var test : plan.getDescendants(testClass)) {
                // ReplayTest makes a capture of its own, and needs the validation layer.
                if (test.getSource().orElse(null) instanceof MethodSource method
                        && method.getJavaClass() != ReplayTest.class) {
                    String name = method.getJavaClass().getSimpleName() + "." + method.getMethodName();
                    tests.add(new Test(name, test.getUniqueId()));
                }
            }
            tests.removeIf(test -> !test.name.contains(request.pixelTests()));
            tests.sort(Comparator.comparing(Test::id));
            classes.add(tests);
        }
        classes.removeIf(List::isEmpty);
        classes.sort(Comparator.comparing(tests -> tests.get(0).id));
        classes.forEach(tests -> Collections.shuffle(tests, random));
        Collections.shuffle(classes, random);
        return new ArrayDeque<>(classes.stream().map(ArrayDeque::new).toList());
    }

    private void run(Test test) {
        System.out.println(test.name);
        List<Failure> failures = failuresOf(test);
        if (failures.isEmpty()) {
            passed++;
            return;
        }
        if (failures.stream().allMatch(failure -> isRefusalOfLackingFormat(failure.getException()))) {
            limited++;
            System.out.println("  Not tested in full on this device, which lacks some of " + lackingFormats());
            return;
        }
        failed++;
        for (Failure failure : failures) {
            System.out.println("FAILED: " + failure.getException());
            failure.getException().printStackTrace();
        }
        if (failed <= CheckRequest.MAX_CAPTURES) {
            ConsoleCaptures captures = new ConsoleCaptures(request.folder(), request.backend() + "-pixels-" + failed);
            Console.captures = captures;
            boolean recurred = !failuresOf(test).isEmpty();
            Console.captures = null;
            System.out.printf("  in %s it %s%n", captures.files(), recurred ? "failed again" : "passed");
        }
    }

    private boolean isRefusalOfLackingFormat(Throwable failure) {
        if (failure instanceof MultipleFailuresError several) {
            return several.getFailures().stream().allMatch(this::isRefusalOfLackingFormat);
        }
        return failure instanceof BadCommandException
                && failure.getMessage().contains("this device cannot")
                && lackingFormats().stream()
                        .anyMatch(format -> failure.getMessage().contains(" " + format));
    }

    private List<Format> lackingFormats() {
        try (Console console = new Console(request.backend(), Options.DEFAULTS)) {
            DeviceInfo device = console.gpu.device();
            return Stream.of(Format.values())
                    .filter(format ->
                            !device.supports(format, FormatUse.TARGET) || !device.supports(format, FormatUse.TEXTURE))
                    .toList();
        }
    }

    private List<Failure> failuresOf(Test test) {
        SummaryGeneratingListener listener = new SummaryGeneratingListener();
        launcher.execute(selecting(DiscoverySelectors.selectUniqueId(test.id)), listener);
        return listener.getSummary().getFailures();
    }

    private static LauncherDiscoveryRequest selecting(DiscoverySelector selector) {
        return LauncherDiscoveryRequestBuilder.request()
                .selectors(selector)
                .filters(EngineFilter.includeEngines("junit-jupiter"))
                .build();
    }
}
