package dev.drawbridge.cli;

import dev.drawbridge.Counter;
import dev.drawbridge.Drawbridge;
import dev.drawbridge.Format;
import dev.drawbridge.Surface;
import dev.drawbridge.bench.scene.Outcome;
import dev.drawbridge.bench.scene.Picture;
import dev.drawbridge.bench.scene.Scene;
import dev.drawbridge.bench.scene.Scenes;
import dev.drawbridge.bench.scene.Stage;
import dev.drawbridge.memory.GuestMemory;
import java.io.PrintWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "demo", description = "Draws a built-in scene to demo.png, with shortcuts on and off.")
final class DemoCommand extends Subcommand {
    @Mixin
    DeviceFlags device = new DeviceFlags();

    @Mixin
    OutputFlags output = OutputFlags.withDefaultPicture("demo.png");

    @Mixin
    WindowFlags window = new WindowFlags();

    @Override
    void run(PrintWriter out) {
        Stage stage = device.stage(output);
        if (output.dryRun) {
            throw new BadInputException("the agx backend draws no picture; try scene demo");
        }
        window.check(output);
        Outcome on = Scenes.DEMO.run(stage, 1);
        Outcome off = Scenes.DEMO.run(new Stage(stage.backend(), stage.options().withShortcuts(false)), 1);
        output.write(on);
        files.commit(); // Now, since the window may stay open until the command is interrupted.

        out.printf("device: %s%n%n%-20s %14s %14s%n", on.device(), "", "shortcuts on", "shortcuts off");
        for (Counter counter : Counter.values()) {
            if (on.count(counter) != 0 || off.count(counter) != 0) {
                out.printf("%-20s %,14d %,14d%n", counter.key(), on.count(counter), off.count(counter));
            }
        }
        DeviceFlags.requireCleanValidation(on);
        DeviceFlags.requireCleanValidation(off);
        long differing = on.picture().differingPixels(off.picture());
        if (differing > 0) {
            throw new FailedCheckException(differing + " pixels differ between shortcuts on and off");
        }
        out.printf("%nBoth runs drew the same picture: %s%n", output.picture);
        if (window.wanted) {
            DeviceFlags.requireCleanValidation(stage.run(this::animate));
        }
    }

    private Picture animate(GuestMemory memory, Drawbridge bridge) {
        Scene scene = Scenes.DEMO.create(memory, bridge);
        scene.recordFrame(0);
        Surface screen = WindowFlags.viewedAs(
                Format.RGBA8_UNORM, scene.picture().sources().get(0));
        try (GlfwWindow shown = new GlfwWindow(bridge, "Drawbridge", screen.width(), screen.height())) {
            shown.repeat(window.holdSeconds, frame -> {
                scene.recordFrame(frame);
                shown.show(screen);
            });
        }
        return scene.picture();
    }
}
