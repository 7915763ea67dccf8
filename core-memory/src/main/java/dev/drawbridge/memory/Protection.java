package dev.drawbridge.memory;

/** What GPU commands may do with mapped bytes. It says nothing about the host's own page protection. */
public enum Protection {
    /** A command that names the bytes is rejected. They stay mapped and keep their contents. */
    NONE,

    /** A command that writes the bytes is rejected. */
    READ,

    /** Commands may read and write. */
    READ_WRITE
}
