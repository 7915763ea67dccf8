package dev.drawbridge.cli;

import dev.drawbridge.Drawbridge;
import dev.drawbridge.bench.scene.Picture;
import dev.drawbridge.examples.psx.DumpPlayer;
import dev.drawbridge.examples.psx.PlayStationGpu;
import dev.drawbridge.memory.GuestMemory;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.stream.IntStream;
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

    @Override
    void run(PrintWriter out) {
        output.report(device.stage(output).run(this::play), out);
    }

    private Picture play(GuestMemory memory, Drawbridge bridge) {
        try (PlayStationGpu gpu = new PlayStationGpu(memory, bridge)) {
            DumpPlayer.play(dump, gpu, frames);
            short[] vram = gpu.vram();
            return new Picture(
                    PlayStationGpu.VRAM_WIDTH, IntStream.range(0, vram.length).map(i -> toRgb(vram[i])));
        } catch (IOException e) {
            throw new BadInputException(dump, e);
        }
    }

    private static int toRgb(short pixel) {
        return (pixel & 31) << 19 | (pixel >> 5 & 31) << 11 | (pixel >> 10 & 31) << 3;
    }
}
