package dev.drawbridge.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Options;
import dev.drawbridge.memory.Backing;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.junit.jupiter.api.Test;

class QuickStartTest {

    @Test
    void putsEachTexelInItsQuarterOfTheTriangle() {
        ByteBuffer ram = ByteBuffer.allocate(1 << 20).order(ByteOrder.LITTLE_ENDIAN);
        try (ValidatedDevice device = ValidatedDevice.open(Options.DEFAULTS)) {
            device.memory().map(0x8000_0000L, Backing.of(ram));
            QuickStart.drawTriangle(ram, device.memory(), device.bridge());
        }

        int[][] texels = {{0xFF0000FF, 0xFF00FF00}, {0xFFFF0000, 0xFF00FFFF}};
        for (int y = 0; y < 32; y++) {
            for (int x = 0; x < 64; x++) {
                double insideBy = (y + 0.5) - Math.abs(x + 0.5 - 32);
                if (insideBy != 0) { // Centres on an edge are the rasteriser's to decide.
                    assertThat(ram.getInt(0x2000 + 4 * (64 * y + x)))
                            .as("pixel %d, %d", x, y)
                            .isEqualTo(insideBy > 0 ? texels[y / 16][x / 32] : 0);
                }
            }
        }
    }
}
