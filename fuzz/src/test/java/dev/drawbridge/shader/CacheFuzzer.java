package dev.drawbridge.shader;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Blend;
import dev.drawbridge.Cull;
import dev.drawbridge.Format;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.Winding;
import dev.drawbridge.spi.PipelineKey;
import dev.drawbridge.spi.ProgramSource;
import dev.drawbridge.spi.device.GraphicsPipeline;
import dev.drawbridge.spi.device.PassShape;
import dev.drawbridge.spi.device.Topology;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Decodes bytes as a pipeline cache, with a true checksum so that the parser is reached. */
public final class CacheFuzzer {
    private static final int HEADER_BYTES = 16;

    private CacheFuzzer() {}

    public static List<byte[]> seeds() throws IOException {
        PipelineKey key = new PipelineKey();
        key.blend(0, Blend.ALPHA);
        key.cull(Cull.BACK, Winding.CLOCKWISE);
        GraphicsPipeline pipeline = new GraphicsPipeline(
                () -> {},
                new PassShape(Map.of(0, Format.RGBA8_UNORM), 1, true, 0),
                Topology.LINES,
                false,
                VertexLayout.of(VertexFormat.FLOAT32).attributes(),
                List.of(new GraphicsPipeline.VertexStream(0, 4, false)),
                key,
                1,
                0);
        Set<Recipe> recipes = Set.of(new Recipe(Variant.plain(OwnPixelSource.ATTACHMENT), pipeline));
        List<CacheFile.Entry> programs = List.of(
                new CacheFile.Entry(new ProgramSource(List.of("a", "b"), List.of()), 0, recipes),
                new CacheFile.Entry(new ProgramSource(List.of(), List.of(new int[4])), 3, Set.of()));
        return List.of(new CacheFile("driver", new byte[5], Map.of("digest", new int[3]), programs).encode());
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        CacheFile file;
        try {
            file = CacheFile.decode(input.length < HEADER_BYTES ? input : CacheFile.seal(input.clone()));
        } catch (IOException refusal) {
            return;
        }
        CacheFile again = CacheFile.decode(file.encode());
        assertThat(again.programs().stream().map(CacheFile.Entry::recipes).toList())
                .isEqualTo(
                        file.programs().stream().map(CacheFile.Entry::recipes).toList());
    }
}
