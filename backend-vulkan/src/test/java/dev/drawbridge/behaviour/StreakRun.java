package dev.drawbridge.behaviour;

import dev.drawbridge.Access;
import dev.drawbridge.BadCommandException;
import dev.drawbridge.Blend;
import dev.drawbridge.Format;
import dev.drawbridge.IndexType;
import dev.drawbridge.LogicOp;
import dev.drawbridge.Primitive;
import dev.drawbridge.Recorder;
import dev.drawbridge.Rect;
import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import dev.drawbridge.Texture;
import dev.drawbridge.TextureSource;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.MappingKind;
import dev.drawbridge.memory.WriteTracking;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Long runs of like draws, disturbed now and then in every way, some of which are refused. */
final class StreakRun {
    private static final int POINTS = 64;
    /** Two mirrors meet among these, until they are joined. */
    private static final long VERTICES = Guest.RAM + 0xFF00;

    private static final long INDICES = Guest.RAM + 0x2_0000;
    private static final long UNIFORMS = Guest.RAM + 0x2_1000;
    private static final long WORDS = Guest.RAM + 0x2_2000;
    /** A small mapping of a backing of its own, which moves between its two halves. */
    private static final long MOVING = 0x1000_0000L;

    private static final int MOVING_BYTES = 4096;
    private static final long COMPARED = 0x2000_0000L;
    private static final long COUNTS = Guest.RAM + 0x5_0000;
    private static final Surface SCREEN = rgba(Guest.SCREEN.address(), Guest.SIDE);
    private static final Surface OTHER = rgba(Guest.OTHER.address(), Guest.SIDE);
    private static final Surface TEXELS = rgba(Guest.RAM + 0x3_0000, Guest.SIDE);
    private static final Surface MORE_TEXELS = rgba(Guest.RAM + 0x4_0000, Guest.SIDE);
    private static final Surface INTEGERS = Surface.of(TEXELS.address(), Format.R32_UINT, Guest.SIDE, Guest.SIDE);
    private static final List<TextureSource> USUAL_SOURCES = List.of(
            TEXELS,
            MORE_TEXELS,
            rgba(TEXELS.address(), 4),
            rgba(MOVING + 1024, Guest.SIDE),
            OTHER,
            Texture.of(TEXELS.address(), Format.RGBA8_UNORM, Guest.SIDE, Guest.SIDE));
    private static final List<Sampler> SAMPLERS =
            List.of(Sampler.NEAREST, Sampler.NEAREST.withWrap(Sampler.Wrap.REPEAT, Sampler.Wrap.REPEAT));
    private static final VertexLayout LAYOUT =
            VertexLayout.EMPTY.with(0, 0, 0, VertexFormat.UINT8_2).with(1, 0, 4, VertexFormat.UINT32);
    private static final VertexLayout SHORT_LAYOUT =
            VertexLayout.EMPTY.with(0, 0, 0, VertexFormat.UINT8_2).with(1, 0, 0, VertexFormat.UINT32);

    private static final String BLOCK = "DB_UNIFORMS(0) Draw { uint first; uvec3 rest; };";
    private static final String FETCH =
            "packUnorm4x8(dbTexel(source, dbPixel())) + packUnorm4x8(textureLod(source, vec2(1.3, 0.4), 0))";
    /** The first two differ in nothing that they read. */
    private static final List<String> FRAGMENTS = List.of(
            fragment(BLOCK, "", FETCH + " * 3 + first + rest.z"),
            fragment(BLOCK, "", FETCH + " * 5 + first + rest.z"),
            fragment("DB_UNIFORMS(0) Draw { uint first; };", "", FETCH + " + first"),
            fragment("DB_UNIFORMS(0) Draw { uint first; uint second; };", "", FETCH + " + first + second"),
            fragment("DB_PUSH_CONSTANTS Draw { uint first; };", "", FETCH + " + first"),
            fragment(BLOCK + "readonly DB_STORAGE(0) Words { uint word; };", "", FETCH + " + first + word"),
            fragment(BLOCK, "u", "dbTexel(source, dbPixel()).x + first + rest.z"));

    private final Guest guest;
    private final Recorder recorder;
    private final Random random;
    private final ByteBuffer moving = ByteBuffer.allocateDirect(3 * MOVING_BYTES)
            .alignedSlice(MOVING_BYTES)
            .order(ByteOrder.LITTLE_ENDIAN);
    private final ByteBuffer compared = ByteBuffer.allocate(2048);
    private final Backing movingBacking = Backing.of(moving);
    private final List<Object> seen = new ArrayList<>();
    private final List<Runnable> changes = changes();
    private final List<Runnable> disturbances = disturbances();
    private long vertexBase = VERTICES;
    private int strideBytes = Guest.POINT_BYTES;
    private int movingOffset;
    private boolean indexed;

    StreakRun(Guest guest, long seed) {
        this.guest = guest;
        recorder = guest.recorder;
        random = new Random(seed);
    }

    /** Returns each refusal, and a hash of each read-back. */
    List<Object> play(int steps) {
        setUp();
        for (int step = 0; step < steps; step++) {
            while (random.nextBoolean()) {
                pick(changes).run();
            }
            if (random.nextInt(12) == 0) {
                pick(disturbances).run();
            }
            try {
                draw();
            } catch (BadCommandException refusal) {
                seen.add(refusal.getMessage());
                calmDown();
            }
            if (random.nextInt(25) == 0) {
                calmDown();
            }
        }
        seen.add(Arrays.hashCode(guest.read(Guest.RAM, guest.ram.capacity())));
        return seen;
    }

    private void setUp() {
        guest.write(VERTICES, somePoints(2 * POINTS));
        guest.write(INDICES, random.ints(POINTS, 0, 8).toArray());
        for (long address : List.of(UNIFORMS, WORDS, TEXELS.address(), MORE_TEXELS.address())) {
            guest.write(address, random.ints(Guest.SIDE * Guest.SIDE).toArray());
        }
        moving.put(
                0, Guest.words(somePoints(2 * MOVING_BYTES / Guest.POINT_BYTES)).array());
        guest.memory.map(MOVING, movingBacking, 0, MOVING_BYTES, MappingKind.FENCED);
        guest.memory.map(COMPARED, Backing.of(compared.array(), WriteTracking.COMPARED));
        recorder.colorTarget(0, SCREEN);
        recorder.storage(0, WORDS, 4, Access.READ);
        calmDown();
    }

    private void draw() {
        if (indexed) {
            recorder.drawIndexed(Primitive.POINTS, random.nextInt(8), 1 + random.nextInt(4), random.nextInt(8));
        } else {
            recorder.draw(
                    Primitive.POINTS, random.nextInt(8), 1 + random.nextInt(4), 0, random.nextInt(20) == 0 ? 3 : 1);
        }
    }

    /** Goes back to the kind of draw that can be repeated. */
    private void calmDown() {
        indexed = false;
        strideBytes = Guest.POINT_BYTES;
        guest.use(Guest.POINTS, FRAGMENTS.get(0));
        recorder.vertexLayout(LAYOUT);
        recorder.logicOp(LogicOp.XOR);
        recorder.texture(0, TEXELS, Sampler.NEAREST);
        recorder.uniforms(0, someWords());
        bindVertices(0);
    }

    /** What a draw may change and still be a repeat. */
    private List<Runnable> changes() {
        return List.of(
                () -> {
                    if (random.nextInt(4) == 0) {
                        recorder.uniforms(0, someWords());
                    }
                },
                () -> recorder.pushConstants(someWords()),
                () -> recorder.texture(
                        0,
                        pick(USUAL_SOURCES.subList(0, random.nextInt(3) == 0 ? USUAL_SOURCES.size() : 2)),
                        pick(SAMPLERS)),
                () -> {
                    if (random.nextInt(4) == 0) {
                        guest.use(
                                Guest.POINTS,
                                pick(FRAGMENTS.subList(0, random.nextInt(3) == 0 ? FRAGMENTS.size() : 2)));
                    }
                },
                () -> {
                    if (random.nextInt(8) == 0) {
                        recorder.storage(0, WORDS + 256L * random.nextInt(4), 4, Access.READ);
                    }
                },
                () -> bindVertices(0));
    }

    private List<Runnable> disturbances() {
        return List.of(
                this::rewritePoints,
                this::rewritePoints,
                this::rewritePoints,
                this::rewriteMoving,
                this::move,
                () -> guest.write(
                        someSurface().address() + 4L * random.nextInt(128),
                        random.ints(128).toArray()),
                () -> guest.write(
                        someSurface().address() + 4L * random.nextInt(128),
                        random.ints(128).toArray()),
                () -> guest.write(random.nextBoolean() ? UNIFORMS : WORDS, random.nextInt()),
                () -> seen.add(Arrays.hashCode(guest.read(someSurface().address(), (int) SCREEN.sizeBytes()))),
                () -> recorder.copy(someSurface().address(), pick(List.of(UNIFORMS, WORDS, TEXELS.address())), 64),
                () -> recorder.texture(0, pick(List.of(SCREEN, INTEGERS, rgba(0, 4))), Sampler.NEAREST),
                () -> {
                    guest.use(Guest.POINTS, pick(FRAGMENTS));
                    recorder.texture(0, random.nextInt(4) == 0 ? INTEGERS : TEXELS, Sampler.NEAREST);
                },
                () -> guest.use(Guest.POINTS, FRAGMENTS.get(5)),
                () -> recorder.colorTarget(0, random.nextBoolean() ? SCREEN : OTHER),
                () -> recorder.clearColor(0, 0, 1, 0, 1),
                () -> recorder.scissor(0, 0, random.nextBoolean() ? Guest.SIDE : 8 + random.nextInt(8), Guest.SIDE),
                () -> recorder.viewport((float) random.nextInt(2), 0, Guest.SIDE, Guest.SIDE, 0, 1),
                () -> recorder.blend(0, Blend.OFF.withWriteMask(random.nextBoolean() ? 15 : 7)),
                () -> recorder.uniforms(0, UNIFORMS, 28),
                () -> recorder.vertexLayout(SHORT_LAYOUT),
                () -> {
                    strideBytes = 2 * Guest.POINT_BYTES;
                    bindVertices(0);
                },
                () -> {
                    vertexBase = pick(List.of(MOVING, MOVING, VERTICES, VERTICES, VERTICES, COMPARED));
                    bindVertices(0);
                },
                () -> bindVertices(pick(List.of(1, 4))),
                () -> recorder.vertices(0, vertexBase, strideBytes, 5L * strideBytes),
                () -> recorder.vertices(0, MOVING + MOVING_BYTES - 5L * strideBytes, strideBytes),
                () -> recorder.vertices(0, Guest.words(somePoints(POINTS)), strideBytes),
                () -> {
                    recorder.indices(IndexType.UINT32, INDICES + 4L * random.nextInt(32));
                    indexed = true;
                },
                () -> recorder.occlusionQuery(random.nextInt(3) - 1),
                () -> {
                    recorder.copyQueries(0, 2, COUNTS);
                    seen.add(Arrays.hashCode(guest.read(COUNTS, 2 * Long.BYTES)));
                },
                () -> recorder.blit(
                        someSurface(),
                        new Rect(0, 0, 8, 8),
                        someSurface(),
                        new Rect(4, 4, 8, 8),
                        Sampler.Filter.NEAREST),
                () -> compared.put(
                        Guest.POINT_BYTES * random.nextInt(POINTS),
                        Guest.words(somePoints(POINTS)).array()),
                () -> recorder.texture(0, rgba(COMPARED, Guest.SIDE), Sampler.NEAREST),
                () -> recorder.uniforms(0, pick(List.of(COMPARED, MOVING, SCREEN.address())), 28),
                () -> recorder.fill(
                        pick(List.of(MOVING, VERTICES)) + (long) Guest.POINT_BYTES * random.nextInt(32),
                        16,
                        somePoints(1)[0]),
                this::restore,
                () -> recorder.submit());
    }

    private void bindVertices(int extraBytes) {
        recorder.vertices(
                0, vertexBase + (long) Guest.POINT_BYTES * random.nextInt(POINTS - 32) + extraBytes, strideBytes);
    }

    private void rewritePoints() {
        guest.write(
                VERTICES + (long) Guest.POINT_BYTES * random.nextInt(POINTS - 8), somePoints(1 + random.nextInt(8)));
    }

    /** The mapping is fenced, so the guest first waits for the GPU. */
    private void rewriteMoving() {
        guest.gpu.await(recorder.submit());
        guest.memory.acquire(MOVING, MOVING_BYTES);
        int at = Guest.POINT_BYTES * random.nextInt(2 * POINTS + 32);
        moving.put(movingOffset + at, Guest.words(somePoints(16)).array());
        guest.memory.written(MOVING + at, 16L * Guest.POINT_BYTES);
    }

    /** What the GPU wrote to fenced memory may or may not be there until it is acquired. */
    private void restore() {
        guest.memory.acquire(MOVING, MOVING_BYTES);
        guest.memory.restored();
    }

    private void move() {
        guest.memory.unmap(MOVING, MOVING_BYTES);
        movingOffset ^= MOVING_BYTES;
        guest.memory.map(MOVING, movingBacking, movingOffset, MOVING_BYTES, MappingKind.FENCED);
    }

    private int[] somePoints(int count) {
        return random.ints(2L * count).map(word -> word & 0x7FFF_0F0F).toArray();
    }

    private ByteBuffer someWords() {
        return Guest.words(random.ints(7).toArray()).limit(random.nextBoolean() ? 28 : 1 + random.nextInt(28));
    }

    private Surface someSurface() {
        return pick(List.of(SCREEN, OTHER, TEXELS, MORE_TEXELS));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static Surface rgba(long address, int side) {
        return Surface.of(address, Format.RGBA8_UNORM, side, side);
    }

    /** Each draw flips bits of its pixels, so that none hides a wrong one before it. */
    private static String fragment(String declarations, String samplerPrefix, String term) {
        return """
layout(location = 0) flat in uint value;
%s
DB_TEXTURE(0, %ssampler2D, source);
DB_COLOR(0, vec4, color);
void main() { color = unpackUnorm4x8(value * 7 + %s); }
""".formatted(declarations, samplerPrefix, term);
    }
}
