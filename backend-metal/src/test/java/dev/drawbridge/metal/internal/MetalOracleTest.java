package dev.drawbridge.metal.internal;

import dev.drawbridge.oracle.Backends;
import dev.drawbridge.oracle.OracleProperty;
import dev.drawbridge.oracle.Script;
import dev.drawbridge.spi.device.DeviceBackend;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class MetalOracleTest extends OracleProperty {
    @Override
    protected DeviceBackend backend() {
        return Backends.named("metal");
    }

    /** Few programs have a whole page of 16 KiB to import, so it takes this many to reach every rung. */
    @Override
    @Property(tries = 600, seed = "1")
    protected void everyByteIsWhatSerialExecutionGives(@ForAll("scripts") Script script) {
        super.everyByteIsWhatSerialExecutionGives(script);
    }
}
