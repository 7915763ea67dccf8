/** The Vulkan backend. Having it on the class path or module path is enough; name it only to list its devices. */
package dev.drawbridge.vulkan;
