package dev.drawbridge.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Counter;
import dev.drawbridge.Format;
import dev.drawbridge.Primitive;
import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A fetch at the fragment's own pixel goes without its clamp only where that cannot show. */
class UnclampedFetchTest {
    @ParameterizedTest
    @CsvSource({"16, 16, 1", "16, 15, 0", "15, 16, 1", "15, 15, 0"})
    void needsATextureThatCoversEveryFragment(int targetSide, int textureSide, int unclamped) {
        try (Guest guest = new Guest()) {
            Surface texture = Surface.of(Guest.RAM, Format.R32_UINT, textureSide, textureSide);
            Surface target = Surface.of(Guest.SCREEN.address(), Format.R32_UINT, targetSide, targetSide);
            guest.write(
                    Guest.RAM,
                    IntStream.rangeClosed(1, textureSide * textureSide).toArray());
            guest.usePaint("dbTexel(source, dbPixel()).x + 1000 * dbTexel(source, dbPixel() + 20).x");
            guest.recorder.colorTarget(0, target);
            guest.recorder.texture(0, texture, Sampler.NEAREST);
            guest.recorder.draw(Primitive.TRIANGLE_STRIP, 0, 4);

            int last = Math.min(targetSide, textureSide) - 1;
            assertThat(guest.pixel(target, targetSide - 1, targetSide - 1))
                    .isEqualTo(last * textureSide + last + 1 + 1000 * textureSide * textureSide);
            assertThat(guest.count(Counter.UNCLAMPED_PIPELINES)).isEqualTo(unclamped);
        }
    }

    @Test
    void aShaderMayStillRedeclareItsFragmentCoordinate() {
        try (Guest guest = new Guest()) {
            guest.use(
                    Guest.QUAD,
                    "in vec4 gl_FragCoord; DB_COLOR(0, uvec4, color); void main() { color = uvec4(gl_FragCoord.x); }");
            guest.recorder.draw(Primitive.TRIANGLE_STRIP, 0, 4);
            assertThat(guest.pixel(3, 1)).isEqualTo(3);
        }
    }
}
