package dev.drawbridge.planner;

import dev.drawbridge.Access;
import dev.drawbridge.Compare;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.IndexType;
import dev.drawbridge.Program;
import dev.drawbridge.Recorder;
import dev.drawbridge.Rect;
import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import dev.drawbridge.TextureSource;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.VertexLayout;
import java.nio.ByteBuffer;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Function;

/** Sets the recorder's state, and remembers it. The slots are those that {@link Shader} uses. */
final class State {
    record Stream(Source source, int strideBytes) {}

    Shader shader;
    final Stream[] streams = new Stream[2];
    int attributeOffsetBytes;
    boolean secondStreamPerInstance;
    Source indices;
    IndexType indexType;
    final Source[] uniforms = new Source[2];
    byte[] constants;
    TextureSource texture;

    /** Slot 0 is read and slot 1 written, of storage and of images. */
    final Ram.Range[] storage = new Ram.Range[2];

    final Surface[] images = new Surface[2];
    final Surface[] colors = new Surface[2];
    Surface depth;
    boolean testsDepth;

    private final Recorder recorder;
    private final Function<Shader, Program> compiler;
    private final Map<Shader, Program> programs = new EnumMap<>(Shader.class);

    State(Recorder recorder, Function<Shader, Program> compiler) {
        this.recorder = recorder;
        this.compiler = compiler;
    }

    void shader(Shader next) {
        shader = next;
        recorder.program(programs.computeIfAbsent(next, compiler));
    }

    void layout(int offsetBytes, boolean perInstance) {
        attributeOffsetBytes = offsetBytes;
        secondStreamPerInstance = perInstance;
        VertexLayout layout = VertexLayout.EMPTY
                .with(0, 0, offsetBytes, VertexFormat.UINT32_2)
                .with(1, 1, offsetBytes, VertexFormat.UINT32);
        recorder.vertexLayout(perInstance ? layout.withInstanceStream(1) : layout);
    }

    void vertices(int stream, Source source, int strideBytes) {
        streams[stream] = new Stream(source, strideBytes);
        if (source.inline() == null) {
            recorder.vertices(stream, source.address(), strideBytes);
        } else {
            recorder.vertices(stream, source.inline(), strideBytes);
        }
    }

    void indices(IndexType type, Source source) {
        indexType = type;
        indices = source;
        if (source.inline() == null) {
            recorder.indices(type, source.address());
        } else {
            recorder.indices(type, source.inline());
        }
    }

    void uniforms(int slot, Source source) {
        uniforms[slot] = source;
        if (source.inline() == null) {
            recorder.uniforms(slot, source.address(), Shader.UNIFORM_BYTES.get(slot));
        } else {
            recorder.uniforms(slot, source.inline());
        }
    }

    void constants(byte[] bytes) {
        constants = bytes;
        recorder.pushConstants(ByteBuffer.wrap(bytes));
    }

    void texture(TextureSource source) {
        texture = source;
        recorder.texture(0, source, Sampler.NEAREST);
    }

    void storage(int slot, Ram.Range range) {
        storage[slot] = range;
        recorder.storage(slot, range.address(), range.sizeBytes(), slot == 0 ? Access.READ : Access.READ_WRITE);
    }

    void image(int slot, Surface surface) {
        images[slot] = surface;
        recorder.storageImage(slot, surface, slot == 0 ? Access.READ : Access.READ_WRITE);
    }

    void color(int slot, Surface surface) {
        colors[slot] = surface;
        recorder.colorTarget(slot, surface);
    }

    void depth(Surface surface) {
        depth = surface;
        recorder.depthTarget(surface);
    }

    void testDepth(boolean tests) {
        testsDepth = tests;
        recorder.depthStencil(tests ? DepthStencil.depth(Compare.LESS, true) : DepthStencil.OFF);
    }

    void scissor(Rect rect) {
        recorder.scissor(rect.x(), rect.y(), rect.width(), rect.height());
    }
}
