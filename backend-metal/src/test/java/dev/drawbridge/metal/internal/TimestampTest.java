package dev.drawbridge.metal.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.oracle.WrappedBackend;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.Encoder;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TimestampTest {
    @Test
    void aFillEndsTheEncoderThatHoldsItBeforeItsFirstCopy() {
        List<String> calls = new ArrayList<>();
        Encoder host = WrappedBackend.intercept(Encoder.class, null, (method, arguments, forward) -> calls.add(method));
        Encoder encoder = new RestartCounter(host, new Tally());
        encoder.timestamp(1);
        encoder.copyQueries(1, 1, null, 0);
        encoder.copyQueries(1, 1, null, 8);
        assertThat(calls).containsExactly("timestamp", "fill", "barrier", "copyQueries", "copyQueries");
    }
}
