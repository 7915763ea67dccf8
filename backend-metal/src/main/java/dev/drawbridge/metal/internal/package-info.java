/**
 * A Metal device is a Vulkan device, the <em>host</em>, seen through a wrapper.
 *
 * <p>The wrapper <em>imposes</em> MoltenVK's limits on any host: it opens it without what MoltenVK lacks, tells the
 * planner so, and refuses what MoltenVK would refuse or draw wrongly. The plan is then the one that a Mac gets, and can be
 * checked pixel by pixel without one. A host that orders attachment reads <em>stands in</em> for framebuffer fetch.
 *
 * <p>It <em>translates</em> shaders to MSL, where an own-pixel read is a {@code [[color(n)]]} input. MoltenVK never makes
 * such a shader itself: it ends and <em>restarts</em> the pass at each barrier instead. It does accept one as source, so
 * the wrapper can <em>hand off</em> its own translation, once a trial draw has <em>proved</em> that this works.
 */
package dev.drawbridge.metal.internal;
