package dev.drawbridge.planner;

import dev.drawbridge.Drawbridge;
import dev.drawbridge.Program;
import java.util.List;
import java.util.Set;

/** The guest's programs. They never run, so all that matters is what each binds. */
enum Shader {
    PLAIN(Use.CONSTANTS),
    /** Its uniforms can be pushed. */
    TEXTURED(Use.UNIFORMS, Use.TEXTURE),
    RICH(Use.UNIFORMS, Use.LARGE_UNIFORMS, Use.TEXTURE, Use.SECOND_STREAM),
    OWN_PIXEL(Use.UNIFORMS, Use.OWN_PIXEL),
    TWO_TARGETS(Use.TEXTURE, Use.SECOND_TARGET),
    READING(Use.CONSTANTS, Use.READS_STORAGE, Use.READS_IMAGE),
    WRITING(Use.WRITES_STORAGE),
    IMAGE_WRITING(Use.UNIFORMS, Use.WRITES_IMAGE),
    COMPUTE(Use.DISPATCH, Use.UNIFORMS, Use.READS_STORAGE, Use.WRITES_STORAGE),
    IMAGE_COMPUTE(Use.DISPATCH, Use.UNIFORMS, Use.TEXTURE, Use.WRITES_IMAGE);

    static final int CONSTANT_BYTES = 16;

    /** The size of the block in each uniform slot. */
    static final List<Integer> UNIFORM_BYTES = List.of(32, 160);

    /** Each has a declaration, and a statement that uses it. */
    enum Use {
        DISPATCH("layout(local_size_x = 1) in;", ""),
        SECOND_STREAM("", ""),
        CONSTANTS("DB_PUSH_CONSTANTS Constants { uvec4 pushed; };", "v += pushed;"),
        UNIFORMS("DB_UNIFORMS(0) Small { uvec4 small[2]; };", "v += small[1];"),
        LARGE_UNIFORMS("DB_UNIFORMS(1) Large { uvec4 large[10]; };", "v += large[9];"),
        TEXTURE("DB_TEXTURE(0, usampler2D, skin);", "v += dbTexel(skin, v.xy);"),
        READS_STORAGE("readonly DB_STORAGE(0) Read { uint source[]; };", "v.x += source[v.y];"),
        READS_IMAGE("readonly DB_IMAGE(0, r32ui, uimage2D, picture);", "v += imageLoad(picture, ivec2(v.xy));"),
        OWN_PIXEL("", "v += dbOwnPixel(color);"),
        WRITES_STORAGE("DB_STORAGE(1) Written { uint result[]; };", "result[v.y] = v.x;"),
        WRITES_IMAGE("DB_IMAGE(1, r32ui, uimage2D, canvas);", "imageStore(canvas, ivec2(v.xy), v);"),
        SECOND_TARGET("DB_COLOR(1, uvec4, other);", "other = v;");

        final String declaration;
        final String statement;

        Use(String declaration, String statement) {
            this.declaration = declaration;
            this.statement = statement;
        }
    }

    @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
    private final Set<Use> uses;

    Shader(Use... uses) {
        this.uses = Set.of(uses);
    }

    boolean has(Use use) {
        return uses.contains(use);
    }

    Program compile(Drawbridge bridge) {
        StringBuilder declarations = new StringBuilder();
        StringBuilder body = new StringBuilder();
        uses.stream().sorted().forEach(use -> {
            declarations.append(use.declaration).append('\n');
            body.append(use.statement);
        });
        if (has(Use.DISPATCH)) {
            return bridge.computeProgram("%s void main() { uvec4 v = uvec4(0); %s }".formatted(declarations, body));
        }
        String second = has(Use.SECOND_STREAM) ? "layout(location = 1) in uint second;" : "const uint second = 0;";
        return bridge.program(
                "layout(location = 0) in uvec2 first; %s void main() { gl_Position = vec4(first, second, 1); }"
                        .formatted(second),
                "DB_COLOR(0, uvec4, color); %s void main() { uvec4 v = uvec4(0); %s color = v; }"
                        .formatted(declarations, body));
    }
}
