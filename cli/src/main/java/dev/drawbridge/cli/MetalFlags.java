package dev.drawbridge.cli;

import dev.drawbridge.Drawbridge;
import dev.drawbridge.bench.scene.Stage;
import dev.drawbridge.metal.MetalBackend;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flag that only the Metal backend takes. */
final class MetalFlags {
    @Option(
            names = "--msl",
            paramLabel = "DIR",
            description = "With --backend metal, writes each shader to this folder as MSL.")
    @Nullable
    OutputFolder mslFolder;

    /** Returns the stage, on a backend that exports MSL if that was asked for. */
    Stage exporting(String backendName, Stage stage) {
        if (mslFolder == null) {
            return stage;
        }
        MetalBackend backend = MetalBackend.exportingMslTo(mslFolder.draft());
        if (!backendName.equals(backend.name())) {
            throw new BadInputException("--msl needs --backend " + backend.name());
        }
        return new Stage(memory -> Drawbridge.builder(memory).backend(backend), stage.options());
    }
}
