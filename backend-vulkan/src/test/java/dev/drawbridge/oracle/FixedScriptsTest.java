package dev.drawbridge.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.IndexType;
import dev.drawbridge.Primitive;
import dev.drawbridge.oracle.Effect.Verdict;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class FixedScriptsTest {
    static List<FixedScripts.Route> routes() {
        return FixedScripts.routes();
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("routes")
    void aRouteTakesItsRungAlone(FixedScripts.Route route) {
        assertThat(play(route.script()).rungsNotRun()).doesNotContain(route.rung());
    }

    /** Only four indices are mapped. With restarts, nobody knows what the fifth completes without reading it. */
    @ParameterizedTest
    @CsvSource({"QUAD_STRIP, false, 0", "TRIANGLES, false, 0", "TRIANGLE_STRIP, false, 1", "QUAD_STRIP, true, 1"})
    void anIndexThatCompletesNoPrimitiveNeedNotBeMapped(Primitive primitive, boolean restart, int rejected) {
        long address = FixedScripts.BASE + 0x1000;
        Draw.Indices indices = new Draw.Indices(IndexType.UINT8, Source.guest(address, Source.UNBOUNDED), 0, restart);

        Totals totals = play(FixedScripts.script(
                new Commands.Upload(address, new Data(new byte[] {3, 1, 4, 2})),
                new Actions.Unmap(new Extent(address + 4, 1), true),
                FixedScripts.indexedDraw(primitive, 5, indices)));

        assertThat(totals.steps(Verdict.UNDEFINED)).isZero();
        assertThat(totals.steps(Verdict.REJECTED)).isEqualTo(rejected);
    }

    private static Totals play(Script script) {
        Totals totals = new Totals();
        try (Testbeds testbeds = new Testbeds(Backends.named("vulkan"), totals)) {
            testbeds.check(script);
        }
        return totals;
    }
}
