package dev.drawbridge.examples.psp.chip;

/** The numbers of the commands that do more than set a {@link Field}, a {@link Switch} or a {@link Matrix}. */
public final class Command {
    public static final int VERTEX_ADDRESS = 0x01;
    public static final int INDEX_ADDRESS = 0x02;
    public static final int DRAW = 0x04;
    public static final int BEZIER = 0x05;
    public static final int SPLINE = 0x06;
    public static final int TEST_BOX = 0x07;
    public static final int JUMP = 0x08;
    public static final int JUMP_IF_BOX_OUTSIDE = 0x09;
    public static final int CALL = 0x0A;
    public static final int RETURN = 0x0B;
    public static final int END = 0x0C;
    public static final int SIGNAL = 0x0E;
    public static final int FINISH = 0x0F;
    public static final int BASE = 0x10;
    public static final int OFFSET = 0x13;
    public static final int ORIGIN = 0x14;
    public static final int LOAD_PALETTE = 0xC4;
    public static final int TRANSFER = 0xEA;

    private static final int VALUE_MASK = 0xFF_FFFF;

    private Command() {}

    public static int of(int number, int value) {
        return number << 24 | (value & VALUE_MASK);
    }

    public static int number(int command) {
        return command >>> 24;
    }

    public static int value(int command) {
        return command & VALUE_MASK;
    }
}
