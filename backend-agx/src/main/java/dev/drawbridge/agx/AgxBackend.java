package dev.drawbridge.agx;

import dev.drawbridge.Backend;
import dev.drawbridge.agx.engine.AgxProvider;
import java.util.function.Consumer;

/** The backend named {@code agx}. An immutable value; not for implementing. */
public interface AgxBackend extends Backend {

    /** Returns the backend as it is found by name: a dry run for {@code g17p}. */
    static AgxBackend create() {
        return new AgxProvider();
    }

    /**
     * Encodes for {@code g13g}, {@code g13x}, {@code g14g}, {@code g14x}, {@code g15}, {@code g16g}, {@code g17p} or
     * {@code m5}.
     *
     * @throws IllegalArgumentException for any other name
     */
    AgxBackend withChip(String name);

    /** Hands the work to a driver instead of the dry run. The device that is opened owns the driver and closes it. */
    AgxBackend withDriver(AgxDriver driver);

    /** Decodes every submit into lines of text, with each barrier word in hex; a dry run adds each stale read. */
    AgxBackend withListing(Consumer<String> lines);
}
