/**
 * The {@code drawbridge} command: one class for each subcommand.
 *
 * <p>A command that returns has succeeded. One that throws {@code BadInputException} ends with status 2, and any other
 * exception with status 1; either way the user gets one line on standard error.
 */
@NullMarked
package dev.drawbridge.cli;

import org.jspecify.annotations.NullMarked;
