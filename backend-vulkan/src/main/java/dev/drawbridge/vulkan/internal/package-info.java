/**
 * A {@link dev.drawbridge.spi.device.Device} on Vulkan 1.2. It decides nothing: it makes what it is asked for and encodes
 * what it is told.
 *
 * <p>Opening goes from {@code Instance} through {@code DeviceChoice} to an {@code Adapter}, whose {@code Features} are
 * narrowed by the options before anything is enabled. Whatever lasts as long as the device is handed to one {@code
 * Teardown} as it is made, so a failure midway and an ordinary close are the same code.
 *
 * <p>Every image lives in the general layout. That leaves nothing to track for an image, and makes each barrier one
 * global memory barrier. There are two exceptions: a new image is <em>prepared</em>, moved out of the undefined layout,
 * at the start of the next batch; and a pass that samples its own attachment moves it to the feedback loop layout and
 * back.
 *
 * <p>A batch signals its ticket on the {@code Timeline}. What a batch used is <em>retired</em> with that ticket and
 * <em>recycled</em> once the timeline has passed it: command pools, descriptor pools, and images destroyed while their
 * preparation is in flight. Only a change of swapchain and a close wait for the queue to be idle.
 *
 * <p>A {@code VulkanScreen} submits its copy to a window between batches, with no ticket. An {@code Adoption} stands in
 * for the first steps of opening, and its {@code Offer} of features is what the emulator enabled.
 *
 * <p>The encoders write native structures in memory that they own, so encoding allocates no Java object. Code that makes
 * a resource is not on that path, and uses LWJGL's stack. Arrays whose length the driver decides never go there.
 *
 * <p>Nothing here is public API.
 */
package dev.drawbridge.vulkan.internal;
