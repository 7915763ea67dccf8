package dev.drawbridge.cases;

import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.memory.MappingKind;
import dev.drawbridge.memory.WriteTracking;

/** The matrix that every case runs over. */
enum Configuration {
    HELD_BACK(true, true, WriteTracking.REPORTED, MappingKind.ORDERED),
    COMPARED(true, false, WriteTracking.COMPARED, MappingKind.ORDERED),
    FENCED(true, true, WriteTracking.REPORTED, MappingKind.FENCED),
    NO_SHORTCUTS(false, false, WriteTracking.REPORTED, MappingKind.ORDERED),
    NO_SHORTCUTS_HELD_BACK_COMPARED(false, true, WriteTracking.COMPARED, MappingKind.ORDERED);

    final boolean shortcuts;
    final boolean heldBack;
    final WriteTracking tracking;
    final MappingKind kind;

    Configuration(boolean shortcuts, boolean heldBack, WriteTracking tracking, MappingKind kind) {
        this.shortcuts = shortcuts;
        this.heldBack = heldBack;
        this.tracking = tracking;
        this.kind = kind;
    }

    Options options() {
        return Options.DEFAULTS
                .withShortcuts(shortcuts)
                .with(Option.VALIDATION, true)
                .with(Option.IMPORT_THRESHOLD_BYTES, 0);
    }
}
