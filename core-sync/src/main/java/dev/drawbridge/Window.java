package dev.drawbridge;

/** A window that the emulator owns. Each backend says what it takes: {@code vulkan} and {@code metal}, a {@code VulkanWindow}. */
public interface Window {}
