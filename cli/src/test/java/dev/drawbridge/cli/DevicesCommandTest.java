package dev.drawbridge.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class DevicesCommandTest {

    @Test
    void listsADeviceWithItsPaths() {
        StringWriter out = new StringWriter();

        assertThat(Main.commandLine().setOut(new PrintWriter(out, true)).execute("devices"))
                .isZero();
        assertThat(out.toString()).containsPattern("\\((GPU|CPU), .*\\)\\R  \\w");
        System.out.print(out); // CI reads from the report which driver the tests ran on.
    }
}
