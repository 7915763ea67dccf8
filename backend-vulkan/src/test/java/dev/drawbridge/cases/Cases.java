package dev.drawbridge.cases;

import dev.drawbridge.Recorder;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs a subclass's tests in every configuration. They share its device, since opening one takes longer than a test. */
@ParameterizedClass
@EnumSource(Configuration.class)
abstract class Cases {
    static Machine machine;
    static Recorder gpu;

    @Parameter
    Configuration configuration;

    @BeforeParameterizedClassInvocation
    static void open(Configuration configuration) {
        machine = new Machine(configuration);
        gpu = machine.gpu;
    }

    @BeforeEach
    void mapRam() {
        machine.reset();
        machine.map(Machine.A);
        machine.map(Machine.B);
    }

    @AfterParameterizedClassInvocation
    static void close() {
        machine.close();
    }
}
