/**
 * Workloads with the shapes that make emulators slow.
 *
 * <p>A {@link dev.drawbridge.bench.scene.Scene} records frames, and a {@link dev.drawbridge.bench.scene.Stage} gives it
 * a device and collects the counters. Scenes are deterministic, and their pictures end in a strip that holds a checksum
 * of every frame. So two runs on one GPU give the same picture only if every frame was right, whatever their options.
 */
@NullMarked
package dev.drawbridge.bench.scene;

import org.jspecify.annotations.NullMarked;
