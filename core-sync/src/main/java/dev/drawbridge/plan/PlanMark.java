package dev.drawbridge.plan;

/** Says whether the plan has taken anything but draws of a streak since it was set. */
public final class PlanMark {
    private static final long NONE = -1;

    private final Plan plan;
    private long version = NONE;

    public PlanMark(Plan plan) {
        this.plan = plan;
    }

    public void set() {
        version = plan.version();
    }

    public void clear() {
        version = NONE;
    }

    public boolean holds() {
        return version == plan.version();
    }
}
