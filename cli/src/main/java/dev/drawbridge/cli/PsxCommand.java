package dev.drawbridge.cli;

import dev.drawbridge.Drawbridge;
import dev.drawbridge.Format;
import dev.drawbridge.Surface;
import dev.drawbridge.bench.scene.Picture;
import dev.drawbridge.bench.scene.Stage;
import dev.drawbridge.examples.psx.DumpPlayer;
import dev.drawbridge.examples.psx.PlayStationGpu;
import dev.drawbridge.memory.GuestMemory;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "psx", description = "Plays a PlayStation GPU dump; the picture is all of VRAM.")
final class PsxCommand extends Subcommand {
    @Parameters(paramLabel = "DUMP", description = "A .psxgpu, .psxgpu.zst or .psxgpu.xz file.")
    Path dump = Path.of("");

    @Option(
            names = "--frames",
            paramLabel = "N",
            converter = FrameCount.class,
            description = "Stops after N vertical syncs (default: at the end).")
    int frames = Integer.MAX_VALUE;

    @Mixin
    DeviceFlags device = new DeviceFlags();

    @Mixin
    OutputFlags output = new OutputFlags();

    @Mixin
    CaptureFlag capture = new CaptureFlag();

    @Mixin
    WindowFlags window = new WindowFlags();

    @Override
    void run(PrintWriter out) {
        Stage stage = device.stage(output);
        window.check(output);
        if (window.wanted && capture.file != null) {
            throw new BadInputException("--window would put all of VRAM in each frame of the --capture; leave one out");
        }
        output.report(stage.run(capture.around(this::play)), out);
    }

    private Picture play(GuestMemory memory, Drawbridge bridge) {
        try (PlayStationGpu gpu = new PlayStationGpu(memory, bridge)) {
            if (window.wanted) {
                playInWindow(gpu, bridge);
            } else {
                DumpPlayer.play(dump, gpu, frames);
            }
            short[] vram = gpu.vram();
            ByteBuffer texels = ByteBuffer.allocate(vram.length * Short.BYTES).order(ByteOrder.LITTLE_ENDIAN);
            texels.asShortBuffer().put(vram);
            return capture.show(Picture.of(PlayStationGpu.VRAM, texels));
        } catch (IOException e) {
            throw new BadInputException(dump, e);
        }
    }

    private void playInWindow(PlayStationGpu gpu, Drawbridge bridge) throws IOException {
        Surface vram = WindowFlags.viewedAs(Format.R5G5B5A1_UNORM, PlayStationGpu.VRAM);
        try (GlfwWindow shown = new GlfwWindow(bridge, dump.toString(), vram.width(), vram.height())) {
            DumpPlayer.play(dump, gpu, frames, () -> shown.show(vram));
            gpu.vram(); // Draws what follows the last vertical sync.
            shown.repeat(window.holdSeconds, frame -> shown.show(vram));
        }
    }
}
