/** Turns the emulator's shaders into device programs: the prelude goes in, and what they use is read from the SPIR-V. */
package dev.drawbridge.shader;
