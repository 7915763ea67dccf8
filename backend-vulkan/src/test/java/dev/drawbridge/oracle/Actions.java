package dev.drawbridge.oracle;

import dev.drawbridge.memory.MappingKind;
import dev.drawbridge.memory.Protection;
import dev.drawbridge.oracle.Step.Action;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;

/** The steps that the CPU takes. */
final class Actions {
    private Actions() {}

    record MapRam(Extent extent, int ram, int offset, MappingKind kind) implements Action {
        @Override
        public boolean isPossible(FlatMemory memory) {
            return memory.isFree(extent);
        }

        @Override
        public void interpret(FlatMemory memory) {
            memory.map(extent, ram, offset, kind);
        }

        @Override
        public void play(Guest guest) {
            guest.map(extent, ram, offset, kind);
        }

        @Override
        public String toString() {
            return "map %s to ram %d at 0x%x, %s".formatted(extent, ram, offset, kind);
        }
    }

    /** An action on a range that must be mapped throughout. */
    private interface OnMapped extends Action {
        Extent extent();

        @Override
        default boolean isPossible(FlatMemory memory) {
            return memory.isMapped(extent());
        }
    }

    record Unmap(Extent extent, boolean waits) implements OnMapped {
        @Override
        public void interpret(FlatMemory memory) {
            memory.unmap(extent);
        }

        @Override
        public void play(Guest guest) {
            guest.unmap(extent, waits);
        }

        @Override
        public List<Step> simpler() {
            return waits ? List.of() : List.of(new Unmap(extent, true));
        }

        @Override
        public String toString() {
            return (waits ? "unmap " : "unmapAsync ") + extent;
        }
    }

    record Protect(Extent extent, Protection protection) implements OnMapped {
        @Override
        public void interpret(FlatMemory memory) {
            memory.protect(extent, protection);
        }

        @Override
        public void play(Guest guest) {
            guest.memory.protect(extent.address(), extent.sizeBytes(), protection);
        }

        @Override
        public String toString() {
            return "protect %s, %s".formatted(extent, protection);
        }
    }

    /** How the library is told of a store. A backing that is compared is mostly not. */
    enum Report {
        BY_ADDRESS,
        BY_BACKING,
        BY_RENEWAL
    }

    record Write(long address, Data data, Report report) implements Action {
        @Override
        public boolean isPossible(FlatMemory memory) {
            return report != Report.BY_RENEWAL || memory.isMapped(new Extent(address, data.size()));
        }

        @Override
        public void interpret(FlatMemory memory) {
            memory.store(address, data);
        }

        @Override
        public void play(Guest guest) {
            guest.write(new Extent(address, data.size()), report);
        }

        @Override
        public String toString() {
            return "write 0x%x, reported %s: %s".formatted(address, report, data);
        }
    }

    /** The host puts every byte that is not mapped to another use, and tells nobody. */
    record ReuseUnmapped(int addend) implements Action {
        @Override
        public void interpret(FlatMemory memory) {
            BitSet mapped = memory.mappedCells();
            for (int cell = mapped.nextClearBit(0); cell < memory.cells.length; cell = mapped.nextClearBit(cell + 1)) {
                memory.cells[cell] = (byte) (memory.cells[cell] + addend);
            }
        }

        @Override
        public void play(Guest guest) {
            guest.reuseUnmapped();
        }

        @Override
        public String toString() {
            return "add %d to every unmapped byte, unreported".formatted(addend);
        }
    }

    record Acquire(Extent extent, boolean asksFirst) implements OnMapped {
        @Override
        public void play(Guest guest) {
            guest.acquire(extent, asksFirst);
        }

        @Override
        public String toString() {
            return "acquire " + extent + (asksFirst ? " if isGpuOwned" : "");
        }
    }

    enum Flow implements Action {
        SUBMIT(Guest::submit),
        AWAIT_OLDEST(Guest::awaitOldest),
        SUBMIT_AND_AWAIT(Guest::finish),
        POLL_OLDEST(Guest::pollOldest),
        JOIN_UNMAPS(Guest::joinUnmapsAndCompare),
        RESET_STATE(guest -> guest.state.reset()),
        SET_STATE_AGAIN(guest -> guest.state.forget()),
        END_COMMAND_BUFFER(guest -> guest.recorder.endCommandBuffer()),
        BARRIER(guest -> guest.recorder.barrier()),
        SIGNAL_EVENT(Guest::signalEvent),
        WAIT_EVENT(Guest::waitEvent);

        @SuppressWarnings("ImmutableEnumChecker") // The lambdas capture nothing.
        private final Consumer<Guest> call;

        Flow(Consumer<Guest> call) {
            this.call = call;
        }

        @Override
        public void play(Guest guest) {
            call.accept(guest);
        }
    }
}
