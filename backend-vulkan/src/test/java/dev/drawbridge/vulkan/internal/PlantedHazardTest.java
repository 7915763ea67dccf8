package dev.drawbridge.vulkan.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Format;
import dev.drawbridge.Sampler;
import dev.drawbridge.spi.ClearValue;
import dev.drawbridge.spi.device.DeviceBuffer;
import dev.drawbridge.spi.device.DeviceImage;
import dev.drawbridge.spi.device.DevicePipeline;
import dev.drawbridge.spi.device.DeviceProgram;
import dev.drawbridge.spi.device.Encoder;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Proves that synchronization validation is on: each batch is silent with its barrier, and reported without. */
class PlantedHazardTest {
    private final Rig rig = new Rig();

    @AfterEach
    void close() {
        rig.close();
    }

    @Test
    void copyToCopy() {
        DeviceBuffer words = rig.words(5, 0, 0);
        DeviceBuffer other = rig.buffer(4);
        needsBarrier(
                Encoder.TRANSFERS,
                encoder -> encoder.copy(words, 0, other, 0, 4),
                encoder -> encoder.copy(other, 0, words, 8, 4));
        assertThat(Rig.wordsOf(words)).containsExactly(5, 0, 5);
    }

    @Test
    void dispatchToDispatch() {
        DevicePipeline increment = rig.compute("""
                layout(binding = 32) readonly buffer From { uint from; };
                layout(binding = 33) buffer To { uint to; };
                void main() { to = from + 1; }""", uses -> uses.storageMask = 0b11);
        DeviceBuffer[] chain = {rig.words(5), rig.buffer(4), rig.buffer(4)};
        BiConsumer<Encoder, Integer> step = (encoder, link) -> {
            encoder.pipeline(increment);
            encoder.storage(0, chain[link], 0, 4);
            encoder.storage(1, chain[link + 1], 0, 4);
            encoder.dispatch(1, 1, 1);
        };
        needsBarrier(Encoder.DISPATCHES, encoder -> step.accept(encoder, 0), encoder -> step.accept(encoder, 1));
        assertThat(Rig.wordsOf(chain[2])).containsExactly(7);
    }

    @Test
    void targetToSampled() {
        DeviceImage drawn = rig.target(Format.R32_UINT, 1, 1);
        DeviceImage result = rig.target(Format.R32_UINT, 1, 1);
        TestPass second = new TestPass(1, 1).with(0, Format.R32_UINT, result);
        DevicePipeline sample = rig.fullScreen(second, """
                layout(binding = 64) uniform usampler2D drawn;
                layout(location = 0) out uint color;
                void main() { color = texelFetch(drawn, ivec2(0), 0).r + 1; }""", uses -> uses.textureMask = 1);
        needsBarrier(
                Encoder.DRAWS,
                encoder -> {
                    encoder.beginPass(
                            new TestPass(1, 1).with(0, Format.R32_UINT, drawn).clearing(0, ClearValue.COLOR, 5));
                    encoder.endPass();
                },
                encoder -> {
                    second.begin(encoder, sample);
                    encoder.texture(0, drawn, Sampler.NEAREST);
                    encoder.draw(0, 3, 0, 1);
                    encoder.endPass();
                });
        assertThat(rig.read(result)).containsExactly(6);
    }

    @Test
    void everyRepeatOfAMessageIsCounted() {
        DeviceBuffer buffer = rig.buffer(4);
        rig.run(encoder -> IntStream.rangeClosed(0, 12).forEach(pattern -> encoder.fill(buffer, 0, 4, pattern)));
        assertThat(rig.takeMessages()).isEqualTo(12);
    }

    @Test
    void aLeakIsReportedWhenTheDeviceCloses() {
        DeviceProgram unused = rig.kernel("void main() {}", uses -> {});
        rig.device.createComputePipeline(unused, 1, 0);
        unused.destroy();
        assertThat(rig.takeMessages()).isZero();
        rig.device.close();
        assertThat(rig.takeMessages()).isPositive();
    }

    /** The batch with its barrier runs last, so that its result can be checked. */
    private void needsBarrier(int kind, Consumer<Encoder> earlier, Consumer<Encoder> later) {

        rig.run(earlier.andThen(later));
        assertThat(rig.takeMessages()).as("with no barrier").isPositive();
        int otherKind = kind == Encoder.DISPATCHES ? Encoder.TRANSFERS : Encoder.DISPATCHES;
        rig.run(earlier.andThen(encoder -> encoder.barrier(otherKind)).andThen(later));
        assertThat(rig.takeMessages())
                .as("with a barrier after another kind of work")
                .isPositive();
        rig.run(earlier.andThen(encoder -> encoder.barrier(kind)).andThen(later));
        assertThat(rig.takeMessages()).as("with its barrier").isZero();
    }
}
