package dev.drawbridge;

import java.util.List;

/** Hashes for state values, which compute theirs once because pipelines are looked up by them. */
final class Hashes {
    private Hashes() {}

    /** Rejects a null, so that it is reported where the value is made. */
    static int of(Object... parts) {
        return List.of(parts).hashCode();
    }
}
