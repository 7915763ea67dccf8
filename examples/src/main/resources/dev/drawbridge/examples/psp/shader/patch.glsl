// Bezier and spline patches: a grid of cubic segments, each cut into cells.

#if PATCH
const int BEZIER = 7;

#define CONTROL_POINTS ivec2(bits(PATCH_COMMAND, 0, 8), bits(PATCH_COMMAND, 8, 8))
#define DIVISIONS max(ivec2(PATCH_DIVISIONS_U, PATCH_DIVISIONS_V), 1)
#define SEGMENTS (SHAPE == BEZIER ? (CONTROL_POINTS - 1) / 3 : CONTROL_POINTS - 3)

// Along one axis: how much each of a segment's four control points counts, and how fast that changes.
struct Basis {
    vec4 weights;
    vec4 slopes;
};

// The knots round a segment that runs from 0 to 1. They are a unit apart, but pile up at an end that is clamped.
// A Bezier segment is a spline clamped at both its own ends.
Basis basis(float t, int segment, int segments, int clampedEnds) {
    float first = SHAPE == BEZIER ? 0.0 : (clampedEnds & 1) != 0 ? float(-segment) : -2.0;
    float last = SHAPE == BEZIER ? 1.0 : (clampedEnds & 2) != 0 ? float(segments - segment) : 3.0;
    vec3 before = max(vec3(-2, -1, 0), first);
    vec3 after = min(vec3(1, 2, 3), last);

    // Cox and de Boor's recurrence, from degree 1 to degree 3.
    vec2 linear = vec2(1.0 - t, t) / (after.xy - before.yz);
    vec3 quadratic = (vec3(linear * (after.xy - t), 0) + vec3(0, linear * (t - before.yz))) / (after - before);
    return Basis(
        vec4(quadratic * (after - t), 0) + vec4(0, quadratic * (t - before)),
        3.0 * (vec4(0, quadratic) - vec4(quadratic, 0)));
}

// The vertex at a crossing of the grid of cells.
Vertex patchVertex(ivec2 crossing) {
    ivec2 segment = min(crossing / DIVISIONS, SEGMENTS - 1);
    vec2 t = vec2(crossing - segment * DIVISIONS) / vec2(DIVISIONS);
    Basis across = basis(t.x, segment.x, SEGMENTS.x, bits(PATCH_COMMAND, 16, 2));
    Basis down = basis(t.y, segment.y, SEGMENTS.y, bits(PATCH_COMMAND, 18, 2));
    ivec2 first = segment * (SHAPE == BEZIER ? 3 : 1);

    Vertex sum = Vertex(mat2x4(0), vec2(0), vec4(0), vec3(0), vec3(0));
    vec3 alongU = vec3(0), alongV = vec3(0);
    for (int i = 0; i < 16; i++) {
        int u = i & 3, v = i >> 2;
        Vertex point = pull((first.y + v) * CONTROL_POINTS.x + first.x + u);
        float weight = across.weights[u] * down.weights[v];
        sum.uv += weight * point.uv;
        sum.color += weight * point.color;
        sum.position += weight * point.position;
        alongU += across.slopes[u] * down.weights[v] * point.position;
        alongV += across.weights[u] * down.slopes[v] * point.position;
    }
    sum.uv = UV_KIND == NONE ? vec2(segment) + t : sum.uv;
    sum.normal = unit(cross(alongU, alongV)) * (PATCH_FLIPS_NORMALS ? -1.0 : 1.0);
    return sum;
}
#endif
