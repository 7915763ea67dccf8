/**
 * Turns checked guest commands into work for the plan.
 *
 * <p>Every command goes the same way. It <em>waits</em> for the GPU if it must, which is the last moment at which its
 * batch can change. It <em>places</em> its buffers and <em>loads</em> its surfaces, is <em>planned</em>, and then
 * <em>claims</em> what it wrote. So nothing is marked as read or written until the command is in its batch.
 *
 * <p>A slot <em>holds</em> what a draw placed or loaded in it. To <em>refresh</em> it is to take those steps again, which a later
 * draw does only if the slot is dirty or has gone <em>stale</em>.
 */
package dev.drawbridge.engine;
