/**
 * What the GE is, with no word about how it is drawn: its memory, commands, registers and data formats.
 *
 * <p>A command is a word with a register's number in its top 8 bits and a <em>value</em> in the other 24. A
 * <em>field</em> is a named part of a value. Code that derives something from fields <em>watches</em> them, and does
 * its work again only after one has changed.
 */
@NullMarked
package dev.drawbridge.examples.psp.chip;

import org.jspecify.annotations.NullMarked;
