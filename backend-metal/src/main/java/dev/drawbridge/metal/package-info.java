/** The backend named {@code metal}. It has never run on Apple hardware; {@code docs/metal.md} says how to check it. */
package dev.drawbridge.metal;
