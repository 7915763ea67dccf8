package dev.drawbridge.cli;

import dev.drawbridge.DeviceInfo;
import dev.drawbridge.vulkan.VulkanBackend;
import java.io.PrintWriter;
import picocli.CommandLine.Command;

@Command(name = "devices", description = "Lists the devices, and which paths each gets.")
final class DevicesCommand extends Subcommand {
    @Override
    void run(PrintWriter out) {
        for (DeviceInfo device : VulkanBackend.devices()) {
            out.printf("%s (%s, %s)%n", device.name(), device.isHardware() ? "GPU" : "CPU", device.driver());
            device.paths().forEach((work, path) -> out.printf("  %-24s %s%n", work, path));
        }
    }
}
