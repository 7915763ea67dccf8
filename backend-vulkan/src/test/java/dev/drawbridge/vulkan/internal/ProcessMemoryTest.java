package dev.drawbridge.vulkan.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.lwjgl.system.MemoryUtil;

@EnabledOnOs(OS.LINUX)
class ProcessMemoryTest {
    private static final int BYTES = 1 << 16;

    @Test
    void tellsAnonymousMemoryFromAFileAndFromNothing(@TempDir Path folder) throws IOException {
        ByteBuffer anonymous = ByteBuffer.allocateDirect(BYTES);
        try (FileChannel file = FileChannel.open(
                folder.resolve("a file"),
                StandardOpenOption.CREATE,
                StandardOpenOption.READ,
                StandardOpenOption.WRITE)) {
            ByteBuffer mapped = file.map(FileChannel.MapMode.READ_WRITE, 0, BYTES);
            assertThat(Stream.of(anonymous, mapped)
                            .map(memory -> ProcessMemory.isPlain(MemoryUtil.memAddress(memory), BYTES)))
                    .containsExactly(true, false);
        }
        assertThat(ProcessMemory.isPlain(4096, 4096)).isFalse();
    }
}
