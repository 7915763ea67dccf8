/**
 * A pixel test for every format, primitive and state, through the public API alone. Expected values are worked out here
 * from the API's Javadoc and the Vulkan and Khronos Data Format specifications, with the tolerances that those allow.
 */
package dev.drawbridge.pixels;
