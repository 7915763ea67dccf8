package dev.drawbridge.shader;

import dev.drawbridge.Linkage;
import dev.drawbridge.shader.Descriptor.Kind;
import dev.drawbridge.spi.device.Instruction;
import dev.drawbridge.spi.device.ShaderStage;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Moves a module's bindings to the prelude's, with one variable for each slot. Arrays are split.
 * A separate image and its sampler go to the same binding, where Vulkan lets them share one combined descriptor.
 * So draws and backends see nothing but slots.
 */
final class Rebinder {
    /** The longest array. While they are split, descriptors lie this far apart, so that a binding tells which element it is. */
    private static final int MAX_ELEMENTS = 256;

    private record Element(Descriptor whole, int index) {}

    private final ShaderStage stage;
    private final Map<List<Integer>, Integer> slots;
    private final BindingEditor editor;
    private final SortedMap<Integer, Element> elements = new TreeMap<>();

    private Rebinder(ShaderStage stage, Linkage linkage, int[] split, List<Descriptor> wholes) {
        this.stage = stage;
        slots = linkage.slots();
        editor = new BindingEditor(split);
        for (Descriptor part : Descriptor.usedBy(split)) {
            elements.put(
                    part.id(), new Element(wholes.get(part.binding() / MAX_ELEMENTS), part.binding() % MAX_ELEMENTS));
        }
    }

    /** Takes a valid module. One that has nothing to change is returned as it is. */
    static int[] rebind(ShaderStage stage, int[] module, Linkage linkage, boolean scalarBlocks) {
        List<Instruction> code = Instruction.allOf(module);
        if (linkage.slots().isEmpty() && !Code.hasSamplersOrDescriptorArrays(code)) {
            return module;
        }
        List<Descriptor> wholes = Descriptor.usedBy(module);
        BindingEditor apart = new BindingEditor(module);
        for (int i = 0; i < wholes.size(); i++) {
            Descriptor whole = wholes.get(i);
            if (whole.elements() == 0 || whole.elements() > MAX_ELEMENTS) {
                throw Reflection.refusal(
                        stage,
                        "has %s, an array whose length is no constant from 1 to %d".formatted(whole, MAX_ELEMENTS));
            }
            apart.bind(whole.id(), i * MAX_ELEMENTS);
        }
        int[] split = ArraySplitter.split(
                stage,
                apart.finish(),
                wholes.stream().filter(Descriptor::isArray).toList());
        int[] bound = new Rebinder(stage, linkage, split, wholes).bindAll();
        int[] result = SpirvTools.optimize(bound, List.of("eliminate-dead-variables"));
        SpirvTools.validate(result, scalarBlocks);
        return result;
    }

    private int[] bindAll() {
        Map<Element, Set<Element>> samplers = new HashMap<>();
        for (Instruction sampling : editor.samplings()) {
            samplers.computeIfAbsent(operand(sampling, 3), image -> new HashSet<>())
                    .add(operand(sampling, 4));
        }
        for (Instruction sampling : editor.samplings()) {
            Element image = operand(sampling, 3);
            int binding = pairBinding(
                    image,
                    operand(sampling, 4),
                    Objects.requireNonNull(samplers.get(image)).size());
            editor.sampleFrom(
                    sampling,
                    editor.twinAt(editor.sourceOf(sampling.word(3)), binding),
                    editor.twinAt(editor.sourceOf(sampling.word(4)), binding));
        }
        elements.forEach((variable, element) -> {
            if (element.whole.kind() == Kind.SAMPLER) {
                editor.dropLoads(variable);
            } else if (!editor.isBound(variable)) {
                editor.bind(variable, binding(element));
            }
        });
        return editor.finish();
    }

    private Element operand(Instruction sampling, int index) {
        Element element = elements.get(editor.sourceOf(sampling.word(index)));
        if (element == null || element.whole.kind() != (index == 3 ? Kind.SEPARATE_IMAGE : Kind.SAMPLER)) {
            throw Reflection.refusal(
                    stage, "combines an image and a sampler that are not both loaded from separate bindings");
        }
        return element;
    }

    private int pairBinding(Element image, Element sampler, int samplersOfImage) {
        Integer first = slots.get(
                List.of(image.whole.set(), image.whole.binding(), sampler.whole.set(), sampler.whole.binding()));
        if (first != null) {
            return binding(image.whole, first + image.index * sampler.whole.elements() + sampler.index);
        }
        if (samplersOfImage > 1) {
            throw Reflection.refusal(
                    stage,
                    "samples %s with several samplers, so its linkage must give a pair slot to it with %s"
                            .formatted(image.whole, sampler.whole));
        }
        return binding(image);
    }

    private int binding(Element element) {
        Descriptor whole = element.whole;
        if (slots.isEmpty() && whole.set() == 0) {
            return whole.binding() + element.index;
        }
        Integer first = slots.get(List.of(whole.set(), whole.binding()));
        if (first == null) {
            throw Reflection.refusal(stage, "uses %s, to which its linkage gives no slot".formatted(whole));
        }
        return binding(whole, (long) first + element.index);
    }

    private int binding(Descriptor whole, long slot) {
        if (slot >= whole.kind().slots) {
            throw Reflection.refusal(
                    stage,
                    "needs slot %d for %s, beyond the limit of %d slots".formatted(slot, whole, whole.kind().slots));
        }
        return whole.kind().firstBinding + (int) slot;
    }
}
