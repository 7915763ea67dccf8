package dev.drawbridge.bench.race;

import dev.drawbridge.Option;
import dev.drawbridge.bench.scene.DrawList;
import dev.drawbridge.bench.scene.DrawRecorder;

/** The contestants of the draws race, by the names that its flags and keys use. */
public enum Rival {
    DRAWBRIDGE("drawbridge"),
    UNMERGED("unmerged"),
    HAND_WRITTEN("handWritten"),
    BGFX("bgfx");

    private final String key;

    Rival(String key) {
        this.key = key;
    }

    Entrant entrant(DrawList list, Settings settings, String device) {
        return switch (this) {
            case DRAWBRIDGE -> new Entrant.Library(list, DrawRecorder.USUAL_RAM_BYTES, settings);
            case UNMERGED -> new Entrant.Library(list, DrawRecorder.USUAL_RAM_BYTES, settings.with("mergeDraws=off"));
            case HAND_WRITTEN ->
                new Entrant.HandWritten(list, device, settings.options().get(Option.VALIDATION));
            case BGFX -> new Entrant.Bgfx(list, device);
        };
    }

    @Override
    public String toString() {
        return key;
    }
}
