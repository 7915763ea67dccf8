package dev.drawbridge.behaviour;

import static dev.drawbridge.behaviour.Guest.OTHER;
import static dev.drawbridge.behaviour.Guest.RAM;
import static dev.drawbridge.behaviour.Guest.SCREEN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Access;
import dev.drawbridge.BadCommandException;
import dev.drawbridge.Blend;
import dev.drawbridge.Compare;
import dev.drawbridge.Counter;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.Format;
import dev.drawbridge.IndexType;
import dev.drawbridge.Primitive;
import dev.drawbridge.Program;
import dev.drawbridge.Promises;
import dev.drawbridge.Recorder;
import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import dev.drawbridge.Texture;
import dev.drawbridge.Tiling;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.memory.Backing;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Every method that takes a guest's values either works or refuses them. Methods are found by reflection, so a new one is
 * covered too. {@code -Dgarbage.seed} and {@code -Dgarbage.rounds} give other and longer runs.
 */
class GarbageTest {
    private static final int ROUNDS = Integer.getInteger("garbage.rounds", 240);
    private static final int SPARE_TURNS = 200;
    private static final List<Method> VALUE_METHODS =
            methodsOf(Surface.class, Texture.class, Tiling.class, VertexLayout.class);
    private static final List<Method> COMMANDS = methodsOf(Recorder.class, Promises.class);
    private static final Surface DEPTH = Surface.of(RAM + 0xA_0000, Format.D24_S8, Guest.SIDE, Guest.SIDE);
    private static final VertexLayout LAYOUT =
            VertexLayout.of(VertexFormat.UINT8_2, VertexFormat.UINT16).withCorners(0);

    private static final String FRAGMENT = """
            layout(location = 0) flat in uint value;
            DB_UNIFORMS(0) Block { uvec4 word; };
            DB_TEXTURE(0, usampler2D, source);
            DB_COLOR(0, uvec4, color);
            void main() { color = value + word + %s; }
            """;
    private static final String COMPUTE = """
            DB_PUSH_CONSTANTS Job { uint at; };
            DB_STORAGE(0) Words { uint words[]; };
            DB_TEXTURE(0, %s, source);
            DB_IMAGE(0, r32ui, uimage2D, image);
            void main() {
                words[at] = uint(textureLod(source, %s(at), 1).x);
                imageStore(image, ivec2(0), uvec4(at));
            }
            """;

    private final Random random = new Random(Long.getLong("garbage.seed", 1));
    private final Garbage garbage = new Garbage(random);
    private final Map<Texture.Kind, Program> computes = new EnumMap<>(Texture.Kind.class);
    private final Set<Method> succeeded = new HashSet<>();

    private static List<Method> methodsOf(Class<?>... types) {
        return Stream.of(types)
                .flatMap(type -> Stream.of(type.getDeclaredMethods()))
                .filter(method -> Modifier.isPublic(method.getModifiers()))
                .sorted(Comparator.comparing(Method::toString))
                .toList();
    }

    @Test
    @Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void garbageWorksOrIsRefusedAndAGoodDrawFollows() {
        makeValues();
        try (Guest guest = new Guest()) {
            // Small numbers are then addresses too, and a range can wrap from mapped bytes to mapped bytes.
            guest.memory.map(0, Backing.of(Guest.noise(1 << 16)));
            guest.memory.map(-8192, Backing.of(Guest.noise(8191)));
            guest.ram.put(0, Guest.noise(1 << 12));
            Program textured = guest.gpu.program(Guest.POINTS, FRAGMENT.formatted("dbTexel(source, dbPixel())"));
            Program ownPixel = guest.gpu.program(Guest.POINTS, FRAGMENT.formatted("dbOwnPixel(color)"));
            computes.put(Texture.Kind.FLAT, guest.gpu.computeProgram(COMPUTE.formatted("sampler2D", "vec2")));
            computes.put(Texture.Kind.ARRAY, guest.gpu.computeProgram(COMPUTE.formatted("sampler2DArray", "vec3")));
            computes.put(Texture.Kind.CUBE, guest.gpu.computeProgram(COMPUTE.formatted("samplerCube", "vec3")));
            computes.put(Texture.Kind.LINE, guest.gpu.computeProgram(COMPUTE.formatted("sampler1D", "float")));
            computes.put(
                    Texture.Kind.LINE_ARRAY, guest.gpu.computeProgram(COMPUTE.formatted("sampler1DArray", "vec2")));
            computes.put(Texture.Kind.VOLUME, guest.gpu.computeProgram(COMPUTE.formatted("sampler3D", "vec3")));
            computes.put(
                    Texture.Kind.BUFFER,
                    guest.gpu.computeProgram(COMPUTE.formatted("samplerBuffer", "int")
                            .replace("textureLod", "texelFetch")
                            .replace("(at), 1)", "(at))")));
            garbage.keep(textured, ownPixel, computes.get(Texture.Kind.FLAT));

            // Some commands seldom get arguments that work, so they have further rounds.
            for (int round = 0; round < ROUNDS + SPARE_TURNS * COMMANDS.size(); round++) {
                if (round < ROUNDS || !succeeded.contains(COMMANDS.get(round % COMMANDS.size()))) {
                    spoil(guest.recorder, garbage.oneOf(List.of(textured, ownPixel)), round);
                }
            }

            assertThat(succeeded).as("methods that ever took their arguments").containsAll(COMMANDS);
            assertThat(guest.count(Counter.DRAWS)).isGreaterThan(ROUNDS / 4);
            assertThat(guest.count(Counter.TEXTURE_LOADS)).isPositive();
            guest.recorder.resetState();
            guest.recorder.colorTarget(0, SCREEN);
            guest.usePaint("value");
            guest.paintAll(77);
            assertThat(guest.pixel(3, 3)).isEqualTo(77);
            guest.memory.acquireAll();
        }
    }

    private void makeValues() {
        garbage.keep(SCREEN, OTHER, DEPTH, LAYOUT, Tiling.LINEAR, Tiling.MORTON);
        garbage.keep(Texture.of(-4096, Format.R32_UINT, 16, 16), Texture.of(1, Format.RGBA4_UNORM, 5, 5));
        garbage.keep(Sampler.NEAREST, Sampler.LINEAR, Blend.OFF, Blend.ALPHA, DepthStencil.depth(Compare.LESS, true));
        for (int call = 0; call < 30_000; call++) {
            Method method = VALUE_METHODS.get(call % VALUE_METHODS.size());
            attempt(method, garbage.any(method.getDeclaringClass()));
        }
        assertThat(succeeded).containsAll(VALUE_METHODS);
    }

    /** Sets a state in which a command works, throws garbage at that, and then tries the command. */
    private void spoil(Recorder recorder, Program draws, int round) {
        boolean dispatches = random.nextInt(3) == 0;
        Texture texture = (Texture) garbage.any(Texture.class);
        recorder.resetState();
        recorder.program(dispatches ? computes.get(texture.kind()) : draws);
        recorder.colorTarget(0, SCREEN);
        recorder.depthTarget(DEPTH);
        recorder.vertexLayout(LAYOUT);
        recorder.vertices(0, RAM, 4);
        recorder.indices(IndexType.UINT8, RAM);
        recorder.uniforms(0, RAM, 16);
        recorder.storage(0, RAM + 256, 64, Access.READ_WRITE);
        recorder.storageImage(0, OTHER, Access.READ_WRITE);
        recorder.texture(0, dispatches ? texture : OTHER, Sampler.NEAREST);
        recorder.signalEvent(0);

        for (int call = 0; call < 3; call++) {
            Method method = call == 0 ? COMMANDS.get(round % COMMANDS.size()) : garbage.oneOf(COMMANDS);
            Object receiver = method.getDeclaringClass() == Promises.class ? recorder.promise() : recorder;
            int triesLeft = 20;
            do {
                if (method.getName().endsWith("Indirect")) {
                    recorder.promise().vertexRange(0, 8).indexRange(0, 8);
                }
            } while (!attempt(method, receiver) && triesLeft-- > 0);
        }
        try {
            if (dispatches) {
                recorder.dispatch(1, 1, 1);
            } else if (random.nextBoolean()) {
                recorder.draw(Primitive.TRIANGLES, 0, 6);
            } else {
                recorder.drawIndexed(Primitive.RECTANGLES, 0, 4, 0);
            }
        } catch (BadCommandException refusal) {
            assertThat(refusal.getMessage()).isNotBlank();
        }
    }

    /** Returns false after a refusal. A value that the method makes is kept for later calls. */
    private boolean attempt(Method method, Object receiver) {
        Object[] arguments = garbage.argumentsFor(method);
        try {
            Object result = method.invoke(receiver, arguments);
            succeeded.add(method);
            if (VALUE_METHODS.contains(method) && method.getDeclaringClass().isInstance(result)) {
                garbage.keep(result);
            }
            return true;
        } catch (ReflectiveOperationException thrown) {
            if (thrown instanceof InvocationTargetException && thrown.getCause() instanceof BadCommandException) {
                return false;
            }
            throw new AssertionError(method + " with " + Arrays.deepToString(arguments), thrown.getCause());
        }
    }
}
