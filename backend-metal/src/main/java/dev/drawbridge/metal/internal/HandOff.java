package dev.drawbridge.metal.internal;

/** Whether MoltenVK is given shaders that read the tile as MSL, and what people are told about that. */
record HandOff(boolean inUse, String description) {
    static final HandOff NOT_ASKED = new HandOff(false, "off");
    static final HandOff IN_USE = new HandOff(true, "on, proved by a trial draw");

    static HandOff declined(String reason) {
        return new HandOff(false, "asked for but off: " + reason);
    }
}
