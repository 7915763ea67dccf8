package dev.drawbridge.oracle;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Shrinkable;
import net.jqwik.api.ShrinkingDistance;

/** Shrinks a script by dropping runs of steps, long ones first, and then by making single steps plainer. */
record ShrinkableScript(Script value) implements Shrinkable<Script> {

    @Override
    public Stream<Shrinkable<Script>> shrink() {
        int size = value.steps().size();
        Stream<Shrinkable<Script>> shorter = Stream.iterate(
                        Integer.highestOneBit(size), length -> length > 0, length -> length / 2)
                .flatMap(length -> Stream.iterate(size, end -> end >= length, end -> end - length)
                        .map(end -> replace(end - length, end, List.of())));
        Stream<Shrinkable<Script>> plainer = IntStream.range(0, size)
                .boxed()
                .flatMap(i -> value.steps().get(i).simpler().stream().map(step -> replace(i, i + 1, List.of(step))));
        return Stream.concat(shorter, plainer);
    }

    private Shrinkable<Script> replace(int start, int end, List<Step> replacement) {
        List<Step> steps = new ArrayList<>(value.steps());
        steps.subList(start, end).clear();
        steps.addAll(start, replacement);
        return new ShrinkableScript(value.withSteps(steps));
    }

    @Override
    public ShrinkingDistance distance() {
        return ShrinkingDistance.of(
                value.steps().size(),
                value.steps().stream().mapToLong(step -> step.simpler().size()).sum());
    }
}
