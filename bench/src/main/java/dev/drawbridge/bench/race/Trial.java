package dev.drawbridge.bench.race;

import java.io.IOException;
import java.io.Serializable;

/** Work that is sent to a worker. It throws if what it drew is wrong. */
interface Trial<R extends Serializable> extends Serializable {

    R run(Held held, long nanos) throws IOException;
}
