/**
 * The benchmarks that count a whole process's CPU time or a GPU's, which JMH does not.
 *
 * <p>A <em>trial</em> draws one thing one way for a given time. It runs in a <em>worker</em>, a JVM of its own, so that its
 * CPU time and its compiled code are its own and a crash in a driver loses nobody else's figures. A <em>lane</em> is a
 * trial on a worker, with its results. A <em>race</em> warms all lanes up and then runs them one at a time, in
 * <em>rounds</em>, so that a slow spell of the machine falls on all alike.
 */
@NullMarked
package dev.drawbridge.bench.race;

import org.jspecify.annotations.NullMarked;
