package dev.drawbridge.memory.internal;

import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.state.Transformer;

/** Parts for jqwik state machines. */
final class Steps {
    private Steps() {}

    /** Returns evenly spread numbers from 0 to {@code max}; jqwik's own integers favour 0. */
    static Arbitrary<Integer> upTo(int max) {
        return Arbitraries.of(
                Stream.iterate(0, number -> number + 1).limit(max + 1L).toList());
    }

    static <T> Transformer<T> step(String name, Consumer<T> body, Object... arguments) {
        return Transformer.mutate(name + Arrays.toString(arguments), body);
    }
}
