package dev.drawbridge.bench.race;

import dev.drawbridge.Drawbridge;
import dev.drawbridge.Recorder;
import dev.drawbridge.bench.scene.Picture;
import dev.drawbridge.bench.scene.Scene;
import dev.drawbridge.bench.scene.TimedScenes;
import dev.drawbridge.examples.psx.DumpPlayer;
import dev.drawbridge.examples.psx.PlayStationGpu;
import dev.drawbridge.memory.GuestMemory;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Says how to set up frames that can be played again and again. */
interface Show extends Serializable {

    Scene create(GuestMemory memory, Drawbridge bridge, FrameClock clock);

    record BuiltIn(TimedScenes scene) implements Show {
        @Override
        public Scene create(GuestMemory memory, Drawbridge bridge, FrameClock clock) {
            return scene.create(memory, bridge, clock::endFrame);
        }
    }

    /** Each step plays all of a PlayStation dump, from reading the file on. */
    record Dump(String file) implements Show {
        @Override
        public Scene create(GuestMemory memory, Drawbridge bridge, FrameClock clock) {
            // The example ends its own frames. It makes few calls, so a proxy costs it next to nothing.
            Recorder recorder = replacing(Recorder.class, bridge.recorder(), "endFrame", clock::endFrame);
            PlayStationGpu gpu =
                    new PlayStationGpu(memory, replacing(Drawbridge.class, bridge, "recorder", () -> recorder));
            return new Scene() {
                @Override
                public void recordFrame(int frame) {
                    long before = clock.frames();
                    try {
                        DumpPlayer.play(Path.of(file), gpu, Long.MAX_VALUE);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e.getMessage(), e);
                    }
                    if (clock.frames() == before) {
                        gpu.verticalSync();
                    }
                }

                @Override
                public Picture picture() {
                    short[] vram = gpu.vram();
                    return new Picture(
                            PlayStationGpu.VRAM_WIDTH,
                            IntStream.range(0, vram.length).map(at -> Short.toUnsignedInt(vram[at])));
                }
            };
        }

        private static <T> T replacing(Class<T> type, T real, String methodName, Supplier<Object> replacement) {
            return type.cast(Proxy.newProxyInstance(
                    type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                        try {
                            return method.getName().equals(methodName)
                                    ? replacement.get()
                                    : method.invoke(real, arguments);
                        } catch (InvocationTargetException e) {
                            throw Objects.requireNonNull(e.getCause());
                        }
                    }));
        }
    }
}
