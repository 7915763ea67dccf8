/**
 * A backend that turns recorded commands into the bytes that Apple's AGX GPUs and their Linux kernel driver take.
 *
 * <p>The library decides order and visibility: which flush word follows which launch, where render passes end, and which
 * kernel command waits for which. It has no shader compiler and makes no system call. An {@link
 * dev.drawbridge.agx.AgxDriver} supplies both; without one, commands go to a <em>dry run</em>, which computes nothing and
 * counts the stale reads that a model of the caches finds. None of this has run on Apple hardware.
 */
package dev.drawbridge.agx;
