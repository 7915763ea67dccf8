/**
 * Three ways to draw one {@link dev.drawbridge.bench.scene.DrawList}: Drawbridge and its two <em>peers</em>, a
 * hand-written Vulkan loop and bgfx. Each is a {@link dev.drawbridge.bench.peer.Contestant}. The peers share no code with
 * the library.
 */
@NullMarked
package dev.drawbridge.bench.peer;

import org.jspecify.annotations.NullMarked;
