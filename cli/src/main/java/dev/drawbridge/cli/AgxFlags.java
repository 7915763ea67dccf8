package dev.drawbridge.cli;

import dev.drawbridge.Drawbridge;
import dev.drawbridge.Options;
import dev.drawbridge.agx.AgxBackend;
import dev.drawbridge.bench.scene.Stage;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What the {@code agx} backend needs of the command line. It is a dry run, and gives a listing instead of a picture. */
final class AgxFlags {
    static final String BACKEND = "agx";

    @Option(
            names = "--chip",
            paramLabel = "NAME",
            description = "With --backend agx, the chip to encode for (default: g17p).")
    @Nullable
    String chip;

    Stage stage(String backend, Options options, OutputFlags output) {
        String name = chip;
        if (!backend.equals(BACKEND)) {
            if (name != null) {
                throw new BadInputException("--chip needs --backend agx, not " + backend);
            }
            return new Stage(backend, options);
        }
        AgxBackend agx = name == null
                ? AgxBackend.create()
                : BadInputException.ifRefused(() -> AgxBackend.create().withChip(name));
        output.dryRun = true;
        AgxBackend listed = output.picture == null ? agx : agx.withListing(output.listing::add);
        return new Stage(memory -> Drawbridge.builder(memory).backend(listed), options);
    }
}
