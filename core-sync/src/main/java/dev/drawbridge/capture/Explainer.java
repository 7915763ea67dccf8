package dev.drawbridge.capture;

import dev.drawbridge.Decision;
import dev.drawbridge.capture.Reasons.Reason;
import dev.drawbridge.spi.Cause;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;

/** Turns the causes that the planner notes during one record into decisions. */
final class Explainer implements Cause.Listener {
    /** The size is 0 where there are no guest bytes. */
    private record Note(Cause cause, long address, long bytes) {
        boolean meets(Note other) {
            return Mappings.below(address - other.address, other.bytes)
                    || Mappings.below(other.address - address, bytes);
        }
    }

    private record Found(
            Decision.Kind kind,
            String cause,
            String advice,
            long frame,
            long commandIndex,
            String command,
            long address,
            long sizeBytes)
            implements Decision {}

    private final ReplayMemory memory;
    private final Consumer<Decision> listener;
    private final List<Note> notes = new ArrayList<>();

    Explainer(ReplayMemory memory, Consumer<Decision> listener) {
        this.memory = memory;
        this.listener = listener;
    }

    @Override
    public void note(Cause cause, long backingId, long start, long end) {
        OptionalLong address = backingId == 0 ? OptionalLong.empty() : memory.addressOf(backingId, start);
        notes.add(new Note(cause, address.orElse(0), address.isPresent() ? end - start : 0));
    }

    /** Reports, outside the engine's lock, what a record led to. Reading a shown picture is the replay's own doing. */
    void endRecord(Tag tag, long frame, long commandIndex) {
        List<Note> taken = tag == Tag.SHOW ? List.of() : List.copyOf(notes);
        notes.clear();
        Note work = null;
        Note wait = null;
        for (Note note : taken) {
            Note reason =
                    switch (note.cause) {
                        case TRANSFER_CONFLICT -> work != null && (note.bytes == 0 || note.meets(work)) ? work : note;
                        case SUBMIT, STALL -> wait != null ? wait : note;
                        default -> note;
                    };
            Reason words = Reasons.of(note.cause, reason.cause, tag);
            if (words != null) {
                Note bytes = note.bytes > 0 ? note : reason;
                listener.accept(new Found(
                        words.kind(),
                        words.cause(),
                        words.advice(),
                        frame,
                        commandIndex,
                        tag.toString(),
                        bytes.address,
                        bytes.bytes));
            }
            work = Reasons.plansCopies(note.cause) ? note : work;
            wait = Reasons.leadsToSubmit(note.cause) ? note : wait;
        }
    }
}
