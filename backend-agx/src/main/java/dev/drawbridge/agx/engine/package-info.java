/**
 * From checked commands to steps, and from planned steps to the driver.
 *
 * <p>The GPU uses guest memory <em>in place</em>. Recording a command <em>binds</em> its bytes, has the driver describe it,
 * and <em>claims</em> what it writes for the GPU. Three kinds of bytes are bound elsewhere: inline data and small reads of
 * ordered mappings are copied to the <em>arena</em>, and a read of bytes that the same command writes goes to a
 * <em>snapshot</em> in scratch memory. A command that still uses an ordered mapping in place is run to its end before the
 * call returns, since the guest may overwrite the bytes straight after.
 *
 * <p>Nothing is ever copied back. A <em>readback</em> is a host read in the plan, and <em>delivering</em> it only gives the
 * claim up.
 */
package dev.drawbridge.agx.engine;
