/**
 * Decides, with a whole batch in view, which flush goes where and which kernel command waits for which.
 *
 * <p>A batch is a list of <em>steps</em>, and each has a <em>footprint</em>. Footprints are in <em>physical</em> bytes: all
 * backings laid end to end. The distance from physical bytes to their guest address is a <em>view</em>, so an alias is the
 * same bytes in another view.
 *
 * <p>Two questions are kept apart. Order is byte-exact and the same on every chip: a launch's writes are
 * <em>published</em> by a strong flush, and one subqueue <em>follows</em> the other by a header's barrier. Scope is by cache
 * line, and only for chips whose lines are tagged by address: a step <em>crosses</em> if it touches a line that is dirty in
 * another view, or an address whose lines belong to an earlier mapping. The answer to that is a <em>join</em> with memory
 * scope: a flush that follows all earlier work on both subqueues and comes before all later work. What is known carries
 * over from stream to stream and from submit to submit, as the caches' contents do.
 */
package dev.drawbridge.agx.plan;
