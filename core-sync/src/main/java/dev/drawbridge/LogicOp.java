package dev.drawbridge;

/** A bitwise function of the shader's colour, the source, and the target's. */
public enum LogicOp {
    CLEAR,
    AND,
    /** The source and not the target. */
    AND_REVERSE,
    /** The source: no logic op. */
    COPY,
    /** The target and not the source. */
    AND_INVERTED,
    /** The target. */
    KEEP,
    XOR,
    OR,
    NOR,
    EQUIVALENT,
    /** Not the target. */
    INVERT,
    /** The source or not the target. */
    OR_REVERSE,
    /** Not the source. */
    COPY_INVERTED,
    /** The target or not the source. */
    OR_INVERTED,
    NAND,
    SET
}
