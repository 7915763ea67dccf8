/**
 * What a backend implements to get the planner: a device that knows no guest.
 *
 * <p>A {@link dev.drawbridge.spi.device.Device} <em>creates</em> resources and an {@link
 * dev.drawbridge.spi.device.Encoder} <em>encodes</em> what it is told, in that order and nothing more. The planner places
 * every barrier, opens every pass, and destroys a resource only when no batch uses it. Failures are {@link
 * dev.drawbridge.DeviceException}s.
 *
 * <p>Nothing here is public API.
 */
package dev.drawbridge.spi.device;
