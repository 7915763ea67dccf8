package dev.drawbridge.plan;

import dev.drawbridge.spi.Cause;
import dev.drawbridge.spi.Tally;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The outer commands that must follow the open pass. They wait for it to end, and their accesses count as its own, so only a
 * draw that conflicts with one of them ends it.
 */
final class Trailing {
    /** Reused from one pass to the next. */
    private static final class Command {
        int number;
        int work;
        boolean keepsOrder;

        /** Its entries among the accesses. */
        int from;

        int to;

        /** The entry that conflicts with the pass, or -1 for a query command that follows it whatever it accesses. */
        int conflict;
    }

    private final Stages stages;
    private final Tracker accesses;
    private final ObjectArrayList<Command> commands = new ObjectArrayList<>();
    private int count;

    Trailing(Stages stages, Tracker accesses) {
        this.stages = stages;
        this.accesses = accesses;
    }

    /** Takes the command that is written to the outer stream next, and its entry that conflicts, if one does. */
    void add(Tracker tracker, int work, boolean keepsOrder, Tracker.@Nullable Entry conflict) {
        if (count == commands.size()) {
            commands.add(new Command());
        }
        Command command = commands.get(count++);
        command.number = stages.nextCommand();
        command.work = work;
        command.keepsOrder = keepsOrder;
        command.from = accesses.size();
        command.conflict = -1;
        for (int i = 0; i < tracker.size(); i++) {
            command.conflict = tracker.get(i) == conflict ? accesses.size() : command.conflict;
            accesses.addCopy(tracker.get(i));
        }
        command.to = accesses.size();
    }

    boolean isEmpty() {
        return count == 0;
    }

    /** The pass has been given its stage. */
    void release() {
        for (int i = 0; i < count; i++) {
            Command command = commands.get(i);
            stages.add(command.number, command.work, command.keepsOrder, accesses, command.from, command.to);
        }
        count = 0;
        accesses.list();
    }

    /** If an access waits for one of the commands, tells the tally why the first of that chain trails, and returns true. */
    boolean explain(Tracker.Entry access, Tally tally) {
        Command root = null;
        Tracker.Entry waiting = access;
        for (int i = count - 1; i >= 0; i--) {
            if (conflicts(commands.get(i), waiting)) {
                root = commands.get(i);
                if (root.conflict < 0) {
                    tally.note(Cause.QUERY_RESULTS);
                    return true;
                }
                waiting = accesses.get(root.conflict);
            }
        }
        if (root != null) {
            waiting.explain(tally, Cause.TRANSFER_CONFLICT);
        }
        return root != null;
    }

    private boolean conflicts(Command command, Tracker.Entry access) {
        for (int i = command.from; i < command.to; i++) {
            if (accesses.get(i).conflictsWith(access)) {
                return true;
            }
        }
        return false;
    }
}
