package dev.drawbridge.shader;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Measures a compute shader's shared variables as {@code std430} would lay them out, which is the most that Vulkan lets them take. */
final class SharedMemory {
    private record Size(long bytes, long alignment) {}

    private final Map<Integer, Size> structs = new HashMap<>();

    private SharedMemory() {}

    static long bytesOf(List<CrossType> variables) {
        return new SharedMemory().inSequence(variables).bytes;
    }

    private Size inSequence(List<CrossType> types) {
        long end = 0;
        long alignment = 1;
        for (CrossType type : types) {
            Size size = of(type);
            end = Math.min(CrossType.HUGE, aligned(end, size.alignment) + size.bytes);
            alignment = Math.max(alignment, size.alignment);
        }
        return new Size(end, alignment);
    }

    private Size of(CrossType type) {
        Size one = type.members() == 0 ? ofVector(type) : ofStruct(type);
        long count = type.elements() * type.columns();
        return count == 1 && type.members() == 0
                ? one
                : new Size(count * aligned(one.bytes, one.alignment), one.alignment);
    }

    private static Size ofVector(CrossType type) {
        long bytes = type.componentBytes();
        return new Size(
                bytes * type.components(), Math.max(1, bytes * (type.components() == 3 ? 4 : type.components())));
    }

    private Size ofStruct(CrossType type) {
        Size size = structs.get(type.id());
        if (size == null) {
            size = inSequence(
                    IntStream.range(0, type.members()).mapToObj(type::member).toList());
            structs.put(type.id(), size);
        }
        return size;
    }

    private static long aligned(long bytes, long alignment) {
        return (bytes + alignment - 1) / alignment * alignment;
    }
}
