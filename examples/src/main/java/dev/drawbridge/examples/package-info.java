/**
 * Programs to read before writing your own. {@link dev.drawbridge.examples.QuickStart} is the least that draws
 * something; {@link dev.drawbridge.examples.psx} is a whole console GPU.
 */
@NullMarked
package dev.drawbridge.examples;

import org.jspecify.annotations.NullMarked;
