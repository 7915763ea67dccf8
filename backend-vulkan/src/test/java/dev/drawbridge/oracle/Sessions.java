package dev.drawbridge.oracle;

import dev.drawbridge.spi.device.DeviceBackend;
import java.util.IdentityHashMap;

/** Keeps a session open for each setup, and replaces one that a failure has broken, so that shrinking can go on. */
final class Sessions implements AutoCloseable {
    private final DeviceBackend backend;
    private final Totals totals;
    private final IdentityHashMap<Setup, Session> open = new IdentityHashMap<>();

    Sessions(DeviceBackend backend, Totals totals) {
        this.backend = backend;
        this.totals = totals;
    }

    void check(Script script) {
        Session session = open.computeIfAbsent(script.setup(), setup -> new Session(backend, setup, totals));
        try {
            session.check(script);
        } catch (AssertionError failure) {
            if (session.isBroken()) {
                open.remove(script.setup());
                closeAfter(failure, session);
            }
            throw failure;
        }
    }

    private static void closeAfter(AssertionError failure, Session session) {
        try {
            session.close();
        } catch (AssertionError | RuntimeException another) {
            failure.addSuppressed(another);
        }
    }

    @Override
    public void close() {
        open.values().forEach(Session::close);
    }
}
