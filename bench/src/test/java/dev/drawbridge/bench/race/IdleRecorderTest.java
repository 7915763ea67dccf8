package dev.drawbridge.bench.race;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import org.junit.jupiter.api.Test;

class IdleRecorderTest {
    /** The interface's defaults throw. */
    @Test
    void takesEveryCommand() {
        assertThat(IdleRecorder.class.getMethods()).noneMatch(Method::isDefault);
    }
}
