/**
 * Decides whether the library keeps its contract, by running random programs twice.
 *
 * <p>A <em>setup</em> is one choice of options and a handful of <em>styles</em>, each a shader with its pipeline state.
 * A <em>script</em> is a generated program: a few small backings and a list of <em>steps</em>. Each step is
 * <em>interpreted</em> over one flat byte array, at once and to its end, and <em>played</em> on a real device by a
 * {@link dev.drawbridge.oracle.Guest} that does no more than the contract demands of an emulator. Whenever the guest
 * reads back, every byte that the contract specifies must be equal in the two.
 *
 * <p>A script is either a mix of all kinds of step, or a <em>run</em> or two: many like draws to the same targets.
 *
 * <p>The interpreter gives each command a <em>verdict</em>. An accepted one must run, a rejected one must throw and
 * change nothing, and an undefined one, such as a race inside a shader, is left out. So any list of steps is a valid
 * script, and shrinking only has to drop them.
 *
 * <p>The shaders hash everything they read into everything they write, so one stale byte shows, and they use integers
 * and tie-free geometry, so every GPU gives the same bytes. Nothing here knows how the planner works.
 */
package dev.drawbridge.oracle;
