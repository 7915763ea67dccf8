package dev.drawbridge.shader;

import dev.drawbridge.Linkage;
import dev.drawbridge.spi.ProgramSource;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32;

/**
 * The content of a pipeline cache, and its bytes. Numbers are big-endian, and every array starts with its length.
 *
 * <pre>
 * "DRAWBPSO" | version | CRC-32 of the rest | identity | the driver's bytes | stages | programs
 * </pre>
 *
 * @param identity names the driver and whatever else decides which pipelines are valid
 * @param stages SPIR-V by the digest of its complete GLSL
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record CacheFile(String identity, byte[] driverBytes, Map<String, int[]> stages, List<Entry> programs) {
    private static final long MAGIC =
            ByteBuffer.wrap("DRAWBPSO".getBytes(StandardCharsets.US_ASCII)).getLong();
    private static final int VERSION = 8;
    private static final int HEADER_BYTES = 16;

    /** One program, with its pipelines and the number of runs since the emulator last asked for it. */
    record Entry(ProgramSource source, int idleRuns, Set<Recipe> recipes) {}

    public byte[] encode() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.write(new byte[HEADER_BYTES]);
        out.writeUTF(identity);
        write(out, driverBytes);
        out.writeInt(stages.size());
        for (Map.Entry<String, int[]> stage : stages.entrySet()) {
            out.writeUTF(stage.getKey());
            write(out, stage.getValue());
        }
        out.writeInt(programs.size());
        for (Entry program : programs) {
            write(out, program.source);
            out.writeInt(program.idleRuns);
            out.writeInt(program.recipes.size());
            for (Recipe recipe : program.recipes) {
                recipe.write(out);
            }
        }
        return seal(bytes.toByteArray());
    }

    /** Fills in the header of a file's bytes. */
    public static byte[] seal(byte[] file) {
        ByteBuffer.wrap(file).putLong(MAGIC).putInt(VERSION).putInt(checksum(file));
        return file;
    }

    /** Throws an {@link IOException} that says why, unless the bytes are a whole file of this version. */
    public static CacheFile decode(byte[] file) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(file));
        if (file.length < HEADER_BYTES || in.readLong() != MAGIC || in.readInt() != VERSION) {
            throw new IOException("it is no pipeline cache of version " + VERSION);
        }
        if (in.readInt() != checksum(file)) {
            throw new IOException("it fails its checksum");
        }
        try {
            return new CacheFile(in.readUTF(), bytes(in), stages(in), programs(in));
        } catch (IllegalArgumentException unknown) {
            throw new IOException("it holds a value that this release does not know", unknown);
        }
    }

    private static Map<String, int[]> stages(DataInputStream in) throws IOException {
        Map<String, int[]> stages = new HashMap<>();
        for (int left = length(in); left > 0; left--) {
            stages.put(in.readUTF(), words(in));
        }
        return stages;
    }

    private static List<Entry> programs(DataInputStream in) throws IOException {
        List<Entry> programs = new ArrayList<>();
        for (int left = length(in); left > 0; left--) {
            Entry program = new Entry(source(in), in.readInt(), new LinkedHashSet<>());
            for (int recipes = length(in); recipes > 0; recipes--) {
                program.recipes.add(Recipe.read(in));
            }
            programs.add(program);
        }
        return programs;
    }

    private static void write(DataOutputStream out, ProgramSource source) throws IOException {
        out.writeInt(source.glsl().size());
        for (String glsl : source.glsl()) {
            write(out, glsl.getBytes(StandardCharsets.UTF_8));
        }
        out.writeInt(source.spirv().size());
        for (int[] words : source.spirv()) {
            write(out, words);
        }
        out.writeBoolean(!source.linkages().isEmpty());
        for (Linkage linkage : source.linkages()) {
            write(out, LinkageBytes.of(linkage));
        }
    }

    private static ProgramSource source(DataInputStream in) throws IOException {
        List<String> glsl = new ArrayList<>();
        List<int[]> spirv = new ArrayList<>();
        for (int left = length(in); left > 0; left--) {
            glsl.add(new String(bytes(in), StandardCharsets.UTF_8));
        }
        for (int left = length(in); left > 0; left--) {
            spirv.add(words(in));
        }
        if (glsl.isEmpty() == spirv.isEmpty() || glsl.size() + spirv.size() > 2) {
            throw new IOException("a program has %d GLSL and %d SPIR-V stages".formatted(glsl.size(), spirv.size()));
        }
        List<Linkage> linkages = new ArrayList<>();
        for (int left = in.readBoolean() ? spirv.size() : 0; left > 0; left--) {
            linkages.add(LinkageBytes.read(ByteBuffer.wrap(bytes(in))));
        }
        return new ProgramSource(glsl, spirv, linkages);
    }

    static byte[] toBytes(int[] words) {
        ByteBuffer bytes = ByteBuffer.allocate(words.length * Integer.BYTES);
        bytes.asIntBuffer().put(words);
        return bytes.array();
    }

    private static void write(DataOutputStream out, int[] words) throws IOException {
        write(out, toBytes(words));
    }

    private static void write(DataOutputStream out, byte[] bytes) throws IOException {
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    private static int[] words(DataInputStream in) throws IOException {
        IntBuffer view = ByteBuffer.wrap(bytes(in)).asIntBuffer();
        int[] words = new int[view.remaining()];
        view.get(words);
        return words;
    }

    private static byte[] bytes(DataInputStream in) throws IOException {
        return in.readNBytes(length(in));
    }

    private static int length(DataInputStream in) throws IOException {
        int length = in.readInt();
        if (length < 0 || length > in.available()) {
            throw new IOException("it claims " + length + " of something, beyond its end");
        }
        return length;
    }

    private static int checksum(byte[] file) {
        CRC32 crc = new CRC32();
        crc.update(file, HEADER_BYTES, file.length - HEADER_BYTES);
        return (int) crc.getValue();
    }
}
