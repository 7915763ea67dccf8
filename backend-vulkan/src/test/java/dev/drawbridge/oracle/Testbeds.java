package dev.drawbridge.oracle;

import dev.drawbridge.spi.device.DeviceBackend;
import java.util.IdentityHashMap;

/** Keeps a testbed open for each setup, and replaces one that a failure has broken, so that shrinking can go on. */
final class Testbeds implements AutoCloseable {
    private final DeviceBackend backend;
    private final Totals totals;
    private final IdentityHashMap<Setup, Testbed> open = new IdentityHashMap<>();

    Testbeds(DeviceBackend backend, Totals totals) {
        this.backend = backend;
        this.totals = totals;
    }

    void check(Script script) {
        Testbed testbed = open.computeIfAbsent(script.setup(), setup -> new Testbed(backend, setup, totals));
        try {
            testbed.check(script);
        } catch (AssertionError failure) {
            if (testbed.isBroken()) {
                open.remove(script.setup());
                closeAfter(failure, testbed);
            }
            throw failure;
        }
    }

    private static void closeAfter(AssertionError failure, Testbed testbed) {
        try {
            testbed.close();
        } catch (AssertionError | RuntimeException another) {
            failure.addSuppressed(another);
        }
    }

    @Override
    public void close() {
        open.values().forEach(Testbed::close);
    }
}
