package dev.drawbridge.planner;

import dev.drawbridge.Format;
import dev.drawbridge.IndexType;
import dev.drawbridge.Rect;
import dev.drawbridge.planner.Shader.Use;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.Stream;

/** Changes a guest's state, one kind of thing at a time. */
final class StateChanges {
    enum Change {
        SHADER,
        LAYOUT,
        MESH,
        /** The stream moves by whole vertices. */
        VERTEX_ADDRESS,
        SECOND_STREAM,
        INDICES,
        UNIFORMS,
        SAME_UNIFORMS,
        CONSTANTS,
        TEXTURE,
        STORAGE,
        IMAGES,
        DEPTH_TEST,
        SCISSOR,
        TARGETS
    }

    static final int MAX_INDICES = 48;

    private static final List<Shader> DRAWING = Stream.of(Shader.values())
            .filter(shader -> !shader.has(Use.DISPATCH))
            .toList();

    private final Dice dice;
    private final Places places;
    private final State state;
    private Rect scissor = Places.everywhere();
    private long mesh;

    StateChanges(Dice dice, Places places, State state) {
        this.dice = dice;
        this.places = places;
        this.state = state;
        Stream.of(Change.values()).forEach(this::make);
    }

    Rect scissor() {
        return scissor;
    }

    void make(Change change) {
        switch (change) {
            case SHADER -> state.shader(dice.percent(55) ? dice.pick(DRAWING.subList(0, 3)) : dice.pick(DRAWING));
            case LAYOUT -> state.layout(dice.oneOf(0, 0, 4), dice.percent(30));
            case MESH -> {
                mesh = places.buffer();
                state.vertices(
                        0, dice.percent(10) ? inlineVertices() : Source.at(mesh), dice.oneOf(8, 8, 8, 8, 12, 12, 9));
            }
            case VERTEX_ADDRESS -> {
                int strideBytes = state.streams[0].strideBytes();
                state.vertices(0, Source.at(mesh + (long) strideBytes * dice.oneOf(0, 1, 3, 6, 12)), strideBytes);
            }
            case SECOND_STREAM ->
                state.vertices(
                        1, dice.percent(10) ? inlineVertices() : Source.at(places.buffer()), dice.oneOf(4, 4, 8, 0));
            case INDICES ->
                state.indices(
                        dice.pick(List.of(IndexType.UINT32, IndexType.UINT16, IndexType.UINT16, IndexType.UINT8)),
                        dice.percent(15) ? Source.inline(indices(MAX_INDICES)) : Source.at(places.indices()));
            case UNIFORMS ->
                forSomeSlots(
                        state.uniforms,
                        slot -> state.uniforms(
                                slot,
                                dice.percent(55)
                                        ? Source.inline(dice.bytes(Shader.UNIFORM_BYTES.get(slot)))
                                        : Source.at(places.buffer())));
            case SAME_UNIFORMS -> forSomeSlots(state.uniforms, slot -> state.uniforms(slot, state.uniforms[slot]));
            case CONSTANTS -> state.constants(dice.bytes(Shader.CONSTANT_BYTES));
            case TEXTURE ->
                state.texture(dice.percent(15) && state.colors[0] != null ? state.colors[0] : places.texture());
            case STORAGE ->
                forSomeSlots(
                        state.storage,
                        slot -> state.storage(slot, new Ram.Range(places.buffer(), dice.oneOf(16, 64, 68))));
            case IMAGES -> forSomeSlots(state.images, slot -> state.image(slot, places.surface(Format.R32_UINT)));
            case DEPTH_TEST -> state.testDepth(dice.percent(40));
            case SCISSOR -> {
                scissor = dice.percent(40) ? Places.everywhere() : places.within(Places.everywhere());
                state.scissor(scissor);
            }
            case TARGETS -> {
                forSomeSlots(state.colors, slot -> state.color(slot, places.surface(Format.R32_UINT)));
                if (state.depth == null || dice.percent(40)) {
                    state.depth(places.surface(dice.percent(50) ? Format.D24_S8 : Format.D16_UNORM));
                }
            }
        }
    }

    /** Returns words that are small indices of any type. */
    byte[] indices(int words) {
        byte[] bytes = new byte[words * Integer.BYTES];
        for (int i = 0; i < bytes.length; i += Integer.BYTES) {
            bytes[i] = (byte) dice.below(Ram.INDEX_LIMIT);
        }
        return bytes;
    }

    private Source inlineVertices() {
        return Source.inline(dice.bytes(Places.ROOM_BYTES * 3 / 4));
    }

    /** Those that are not bound yet are always among them. */
    private void forSomeSlots(Object[] bound, IntConsumer action) {
        for (int slot = 0; slot < bound.length; slot++) {
            if (bound[slot] == null || dice.percent(70)) {
                action.accept(slot);
            }
        }
    }
}
