package dev.drawbridge.pixels;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.BadCommandException;
import dev.drawbridge.DeviceInfo;
import dev.drawbridge.Format;
import dev.drawbridge.FormatUse;
import dev.drawbridge.Surface;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What {@link DeviceInfo} says of a format is what commands then find. */
public class SupportTest extends PixelSuite {
    @Test
    protected void aTargetIsRefusedExactlyWhereTheDeviceSaysSo() {
        Console console = console();
        each(List.of(Format.values()), format -> {
            Surface target = console.blank(format, 2, 2);
            assertThat(runs(() -> {
                        console.recorder.resetState();
                        if (format.hasDepth()) {
                            console.recorder.depthTarget(target);
                            console.recorder.clearDepth(1);
                        } else {
                            console.recorder.colorTarget(0, target);
                            console.recorder.clearColor(0, 1, 1, 1, 1);
                        }
                    }))
                    .as("%s", format)
                    .isEqualTo(console.gpu.device().supports(format, FormatUse.TARGET));
        });
    }

    @Test
    protected void whatVulkanRequiresIsThereAndWhatTheLibraryRefusesIsNot() {
        DeviceInfo device = console().gpu.device();
        assertThat(FormatUse.values()).allMatch(use -> device.supports(Format.RGBA8_UNORM, use));
        assertThat(FormatUse.values())
                .filteredOn(use -> device.supports(Format.D16_UNORM, use))
                .containsExactly(FormatUse.TEXTURE, FormatUse.TARGET, FormatUse.MULTISAMPLED_TARGET);
        assertThat(device.supports(Format.R32_UINT, FormatUse.FILTERED_TEXTURE)).isFalse();
        assertThat(device.supports(Format.R32_UINT, FormatUse.BLENDED_TARGET)).isFalse();
        assertThat(device.supports(Format.BGRA8_UNORM, FormatUse.STORAGE_IMAGE)).isFalse();
    }

    private static boolean runs(Runnable command) {
        try {
            command.run();
            return true;
        } catch (BadCommandException refusal) {
            assertThat(refusal).hasMessageContaining("a format that this device cannot");
            return false;
        }
    }
}
