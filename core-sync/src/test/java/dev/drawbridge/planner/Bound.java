package dev.drawbridge.planner;

import dev.drawbridge.Rect;
import java.util.HashMap;
import java.util.Map;

/** What an encoder has bound. A draw or dispatch keeps a copy. */
final class Bound {
    /** A kind of slot, with the type of what it holds. */
    record Kind<T>(String name, Class<T> type) {}

    record Range(Fakes.Buffer buffer, long offset, long bytes) {}

    static final Kind<Fakes.Pipeline> PIPELINE = new Kind<>("pipeline", Fakes.Pipeline.class);
    static final Kind<Range> VERTICES = new Kind<>("vertex stream", Range.class);
    static final Kind<Range> INDICES = new Kind<>("indices", Range.class);
    static final Kind<Integer> INDEX_BYTES = new Kind<>("index type", Integer.class);
    static final Kind<Range> UNIFORMS = new Kind<>("uniforms", Range.class);
    static final Kind<Range> STORAGE = new Kind<>("storage", Range.class);
    static final Kind<Fakes.Image> TEXTURE = new Kind<>("texture", Fakes.Image.class);
    static final Kind<Fakes.Image> IMAGE = new Kind<>("storage image", Fakes.Image.class);
    static final Kind<Fakes.Image> OWN_PIXELS = new Kind<>("own-pixel image", Fakes.Image.class);
    static final Kind<byte[]> CONSTANTS = new Kind<>("push constants", byte[].class);
    static final Kind<Rect> SCISSOR = new Kind<>("scissor", Rect.class);

    private record Slot(String kind, int number) {}

    private final Map<Slot, Object> values = new HashMap<>();

    <T> void set(Kind<T> kind, int slot, T value) {
        values.put(new Slot(kind.name, slot), value);
    }

    <T> T get(Kind<T> kind, int slot) {
        Object value = values.get(new Slot(kind.name, slot));
        if (value == null) {
            throw new Batch.Malformed("%s %d is used, but has not been set".formatted(kind.name, slot));
        }
        return kind.type.cast(value);
    }

    Bound copy() {
        Bound copy = new Bound();
        copy.values.putAll(values);
        return copy;
    }
}
