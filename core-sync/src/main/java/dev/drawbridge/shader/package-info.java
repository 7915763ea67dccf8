/**
 * Turns the emulator's shaders into device programs. GLSL gets the prelude and is compiled. Raw SPIR-V is <em>linked</em>: validated, cut
 * down to one entry point, and given its constants. Both are then <em>rebound</em>, so that each variable is one slot at the prelude's
 * binding, and <em>reflected</em>: SPIRV-Cross reads what they use. No module reaches native code but the validator before it is known to be valid.
 */
package dev.drawbridge.shader;
