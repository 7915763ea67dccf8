package dev.drawbridge.examples.psp.chip;

import org.jspecify.annotations.Nullable;

/** The GE's registers and matrices, and which of them have changed for whom. */
public final class Registers {
    private static final int ALIGNED_ADDRESS = 0xFF_FFF0;
    private static final @Nullable Matrix[] MATRIX_OF_DATA = new Matrix[256];

    static {
        for (Matrix matrix : Matrix.values()) {
            MATRIX_OF_DATA[matrix.dataRegister] = matrix;
        }
    }

    private final int[] words = new int[Matrix.TEXTURE.endWord()];
    private int switches;

    /** For each word, a bit for each watch on it. */
    private final int[] watchers = new int[words.length];

    private int watches;
    private int dirty = -1;

    /** All are zero at first. */
    public Registers() {}

    public void write(int register, int value) {
        Matrix matrix = MATRIX_OF_DATA[register];
        if (matrix != null) {
            int element = words[matrix.indexRegister]++ & (matrix == Matrix.BONES ? 127 : 15);
            if (element < matrix.elements) {
                store(matrix.firstWord + element, value << 8);
            }
        } else if (register >= Switch.FIRST_REGISTER && register <= Switch.LAST_REGISTER) {
            int place = register - Switch.FIRST_REGISTER;
            switches = (switches & ~(1 << place)) | (value & 1) << place;
            store(register, value & 1);
        } else {
            store(register, value);
        }
    }

    private void store(int word, int value) {
        if (words[word] != value) {
            words[word] = value;
            dirty |= watchers[word];
        }
    }

    public int get(Field field) {
        return field.of(words[field.register]);
    }

    /** Returns the field of one light, level or morph target. */
    public int get(Field field, int which) {
        return field.of(words[field.register + which]);
    }

    public boolean is(Field flag) {
        return get(flag) != 0;
    }

    /** Returns an address that two fields hold between them. */
    public int address(Field low, Field top, int which) {
        return get(top, which) << 24 | (get(low, which) & ALIGNED_ADDRESS);
    }

    public boolean isOn(Switch stage) {
        return (switches() & stage.bit) != 0;
    }

    /** Returns the bits of the switches that are in effect. */
    public int switches() {
        return is(Field.CLEAR_MODE) ? switches & Switch.IN_CLEAR_MODE : switches;
    }

    /** Returns the 256 values, then the matrices as the bits of floats. Not to be changed. */
    public int[] words() {
        return words;
    }

    /** Starts to watch the registers that hold some fields. There can be 32 watches. */
    public Watch watch(Field... fields) {
        Watch watch = new Watch(1 << watches++);
        for (Field field : fields) {
            watch.andWords(field.register, field.register + field.count * field.type.registers);
        }
        return watch;
    }

    /** One reader's interest in some words. At first they count as changed. */
    public final class Watch {
        private final int bit;

        private Watch(int bit) {
            this.bit = bit;
        }

        public Watch and(Switch... stages) {
            for (Switch stage : stages) {
                watchers[stage.register] |= bit;
            }
            watchers[Field.CLEAR_MODE.register] |= bit;
            return this;
        }

        public Watch andWords(int first, int end) {
            for (int word = first; word < end; word++) {
                watchers[word] |= bit;
            }
            return this;
        }

        public boolean hasChanged() {
            return (dirty & bit) != 0;
        }

        /** Called once the change has been dealt with, so that one which fails is tried again. */
        public void settle() {
            dirty &= ~bit;
        }
    }
}
