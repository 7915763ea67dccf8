package dev.drawbridge.oracle;

import static dev.drawbridge.oracle.WithoutPackedColour.LACKING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Options;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DeviceFormatsTest {
    @Test
    void programsLeaveOutTheFormatsThatTheDeviceLacks() {
        DeviceFormats formats = DeviceFormats.of(new WithoutPackedColour(), Options.DEFAULTS);

        assertThat(formats.lacking()).containsAll(LACKING);
        assertThat(programsWithThem(DeviceFormats.ALL)).isPositive();
        assertThat(programsWithThem(formats)).isZero();
    }

    private static long programsWithThem(DeviceFormats formats) {
        return IntStream.range(0, 30)
                .mapToObj(seed ->
                        new ScriptGenerator(Setup.random(seed, UnaryOperator.identity(), formats), new Dice(seed)))
                .map(generator -> generator.script().toString())
                .filter(text -> LACKING.stream().anyMatch(format -> text.contains(format.name())))
                .count();
    }
}
