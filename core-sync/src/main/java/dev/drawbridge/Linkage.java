package dev.drawbridge;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How one stage of SPIR-V joins a program: its entry point, the slots of its bindings and the values of its specialization
 * constants. It is an immutable value, and may name bindings and constants that a module lacks, so one can serve many.
 */
public final class Linkage {
    private static final int MAX_ENTRIES = 1024;

    /** The entry point {@code main}, the prelude's bindings and the constants' defaults. */
    public static final Linkage DEFAULT = new Linkage("main", Map.of(), Map.of());

    private final String entryPoint;
    private final Map<List<Integer>, Integer> slots;
    private final Map<Integer, Long> constants;

    private Linkage(String entryPoint, Map<List<Integer>, Integer> slots, Map<Integer, Long> constants) {
        this.entryPoint = entryPoint;
        this.slots = slots;
        this.constants = constants;
    }

    /** Returns a copy with another entry point. */
    public Linkage withEntryPoint(String name) {
        return new Linkage(Objects.requireNonNull(name, "name"), slots, constants);
    }

    /**
     * Returns a copy that gives a binding a slot, of the kind that its type calls for. An array takes the following slots too. A
     * separate image is sampled with its slot's sampler, so a separate sampler needs no slot. Once one binding has a slot, all that are used
     * need one.
     */
    public Linkage withSlot(int set, int binding, int slot) {
        return withSlot(List.of(set, binding), slot);
    }

    /**
     * Returns a copy that gives a texture slot to a separate image where it is sampled with one sampler. An image that has several samplers
     * needs this for each. With arrays, image {@code i} and sampler {@code j} of {@code n} take {@code slot + i * n + j}.
     */
    public Linkage withPairSlot(int imageSet, int imageBinding, int samplerSet, int samplerBinding, int slot) {
        return withSlot(List.of(imageSet, imageBinding, samplerSet, samplerBinding), slot);
    }

    private Linkage withSlot(List<Integer> place, int slot) {
        if (slot < 0 || place.stream().anyMatch(number -> number < 0)) {
            throw new IllegalArgumentException(
                    "a set, binding or slot is negative: %s and slot %d".formatted(place, slot));
        }
        return new Linkage(entryPoint, with(slots, place, slot, "slots"), constants);
    }

    /**
     * Returns a copy that sets a specialization constant. It takes as many of the low bits as its type has, such as those of
     * {@link Float#floatToRawIntBits}; a boolean is true unless they are all 0.
     */
    public Linkage withConstant(int id, long bits) {
        return new Linkage(entryPoint, slots, with(constants, id, bits, "constants"));
    }

    private static <K, V> Map<K, V> with(Map<K, V> map, K key, V value, String what) {
        Map<K, V> next = new HashMap<>(map);
        next.put(key, value);
        if (next.size() > MAX_ENTRIES) {
            throw new IllegalArgumentException("a linkage has at most %d %s".formatted(MAX_ENTRIES, what));
        }
        return Collections.unmodifiableMap(next);
    }

    /** Returns the name of the entry point. */
    public String entryPoint() {
        return entryPoint;
    }

    /** Returns each slot by the two or four numbers that came before it in {@link #withSlot} or {@link #withPairSlot}. */
    public Map<List<Integer>, Integer> slots() {
        return slots;
    }

    /** Returns the bits of each constant by its id. */
    public Map<Integer, Long> constants() {
        return constants;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Linkage that
                && entryPoint.equals(that.entryPoint)
                && slots.equals(that.slots)
                && constants.equals(that.constants);
    }

    @Override
    public int hashCode() {
        return Objects.hash(entryPoint, slots, constants);
    }

    @Override
    public String toString() {
        return "Linkage[%s, slots %s, constants %s]".formatted(entryPoint, sorted(slots), sorted(constants));
    }

    private static List<String> sorted(Map<?, ?> map) {
        return map.entrySet().stream().map(Object::toString).sorted().toList();
    }
}
