package dev.drawbridge.engine;

import dev.drawbridge.spi.ShaderInterface;
import dev.drawbridge.spi.Slots;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** All that a kind of draw asks of its pass and takes from its bindings. Between kinds that agree, only the pipeline changes. */
record Intake(
        long streakKey,
        Stream stream,
        int pushableSlot,
        int pushConstantBytes,
        boolean writesPointSize,
        boolean mayUnclamp,
        int storageMask,
        Map<Integer, Integer> uniformBytes,
        Map<Integer, List<Object>> textureTypes) {
    /** See {@link StreamLayout}. */
    record Stream(int slot, int strideBytes, int guestFirstByte, int guestElementBytes, int firstByte, int alignment) {}

    static Intake of(DrawSetup setup, StreamLayout layout) {
        ShaderInterface shaders = setup.program.shaders;
        return new Intake(
                setup.streakKey,
                new Stream(
                        layout.stream,
                        layout.strideBytes,
                        layout.guestFirstByte,
                        layout.guestElementBytes,
                        layout.firstByte,
                        layout.alignment),
                setup.pushableSlot,
                shaders.pushConstantBytes,
                shaders.writesPointSize,
                setup.mayUnclamp,
                shaders.storageMask,
                bySlot(shaders.uniformMask, slot -> shaders.uniformBytes[slot]),
                bySlot(shaders.textureMask, slot -> List.of(shaders.textureScalars[slot], shaders.textureKinds[slot])));
    }

    private static <T> Map<Integer, T> bySlot(int mask, IntFunction<T> value) {
        Map<Integer, T> values = new HashMap<>();
        for (int rest = mask; rest != 0; rest = Slots.rest(rest)) {
            values.put(Slots.first(rest), value.apply(Slots.first(rest)));
        }
        return values;
    }
}
