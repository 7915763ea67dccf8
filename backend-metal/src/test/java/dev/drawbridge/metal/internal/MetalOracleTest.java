package dev.drawbridge.metal.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.oracle.Backends;
import dev.drawbridge.oracle.OracleProperty;
import dev.drawbridge.spi.device.DeviceBackend;
import net.jqwik.api.lifecycle.AfterProperty;

class MetalOracleTest extends OracleProperty {
    @Override
    protected DeviceBackend backend() {
        return Backends.named("metal");
    }

    /** Few programs have a whole page of 16 KiB to import, so {@link LimitsTest} sees to those two rungs. */
    @Override
    @AfterProperty
    protected void everyRungRan() {
        try {
            super.everyRungRan();
        } catch (AssertionError missing) {
            assertThat(missing.getMessage())
                    .containsPattern("rungs that did not run: \\[(IN_PLACE_ACCESSES|IMPORT_CHECKS|, )+]");
        }
    }
}
