package dev.drawbridge.examples.psp;

import dev.drawbridge.BadCommandException;
import dev.drawbridge.examples.psp.PspGpu.Stop;
import dev.drawbridge.examples.psp.chip.BadListException;
import dev.drawbridge.examples.psp.chip.Command;
import dev.drawbridge.examples.psp.chip.Field;
import dev.drawbridge.examples.psp.chip.PspMemory;
import dev.drawbridge.examples.psp.chip.Registers;

/** Follows a display list through guest memory, and hands on the commands that do not steer it. */
final class ListRunner {
    /** The host GPU may have written a list, so it is acquired, this much at a time. */
    private static final int FETCH_BYTES = 1024;

    private final PspMemory memory;
    private final Registers registers;
    private final Executor executor;
    private final Interrupts interrupts;
    private final LoopGuard guard = new LoopGuard();

    private int fetchedFrom;
    private int fetchedTo;

    ListRunner(PspMemory memory, Registers registers, Executor executor, Interrupts interrupts) {
        this.memory = memory;
        this.registers = registers;
        this.executor = executor;
        this.interrupts = interrupts;
    }

    Stop run(DisplayList list, int stallAddress) {
        int stall = stallAddress == DisplayList.NO_STALL ? -1 : stallAddress & DisplayList.WORD_ADDRESS;
        guard.startRun();
        fetchedTo = 0;
        int at = list.address;
        try {
            for (; !list.finished && at != stall; at = list.address) {
                if (!step(list, fetch(at))) {
                    return Stop.PAUSED;
                }
            }
            return list.finished ? Stop.FINISHED : Stop.STALLED;
        } catch (BadListException | BadCommandException e) {
            list.finished = true;
            throw new BadListException("the display list failed at 0x%08x: %s".formatted(at, e.getMessage()), e);
        }
    }

    private int fetch(int address) {
        guard.countCommand();
        if (address < fetchedFrom || address >= fetchedTo) {
            int bytes = Math.max(Integer.BYTES, Math.min(FETCH_BYTES, memory.bytesFrom(address)));
            memory.acquire("the next command", address, bytes);
            fetchedFrom = address;
            fetchedTo = address + bytes;
        }
        return memory.read(address, Integer.BYTES);
    }

    /** Returns false if the list is to pause. */
    private boolean step(DisplayList list, int command) {
        int previous = list.previous;
        int value = Command.value(command);
        list.previous = command;
        list.address += Integer.BYTES;
        switch (Command.number(command)) {
            case Command.VERTEX_ADDRESS -> executor.verticesAt(resolve(list, value));
            case Command.INDEX_ADDRESS -> executor.indicesAt(resolve(list, value));
            case Command.OFFSET -> list.offset = value << 8;
            case Command.ORIGIN -> list.offset = list.address - Integer.BYTES;
            case Command.CALL -> list.call(resolve(list, value));
            case Command.RETURN -> list.returnFromCall();
            case Command.JUMP -> {
                list.jump(resolve(list, value));
                guard.jumped(list, registers.get(Field.BASE));
            }
            case Command.JUMP_IF_BOX_OUTSIDE -> {} // It would only skip draws that cannot be seen.
            case Command.TRANSFER -> {
                executor.transfer(value);
                listMayHaveChanged();
            }
            case Command.END -> {
                return end(list, previous, value);
            }
            default -> executor.execute(Command.number(command), value);
        }
        return true;
    }

    private boolean end(DisplayList list, int previous, int value) {
        if (Command.number(previous) == Command.SIGNAL) {
            guard.jumped(list, registers.get(Field.BASE)); // The handler may be what jumps.
            listMayHaveChanged();
            memory.guest().cpuResumed();
            boolean goesOn = interrupts.signal(list, Command.value(previous), value);
            memory.guest().cpuPaused();
            return goesOn;
        }
        list.finished = true;
        if (Command.number(previous) == Command.FINISH) {
            memory.guest().cpuResumed();
            interrupts.finish(list, Command.value(previous));
        }
        return true;
    }

    private int resolve(DisplayList list, int value) {
        return list.offset + (registers.get(Field.BASE) << 24 | value) & PspMemory.ADDRESS_MASK;
    }

    private void listMayHaveChanged() {
        fetchedTo = 0;
        guard.listMayHaveChanged();
    }
}
