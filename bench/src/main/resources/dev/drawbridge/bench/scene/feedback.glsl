// The shaders that read their own pixel keep to integers, so that no way of reading it can round differently.

DB_PUSH_CONSTANTS Frame { float seconds; };

#ifdef COVER
void main() {
    gl_Position = vec4(4 * (ivec2(gl_VertexIndex, gl_VertexIndex >> 1) & 1) - 1, 0, 1);
}
#endif

// The first 24 instances are balls on a tilted ring; the rest are sparks that wind round it.
#ifdef ORBIT
layout(location = 0) out vec2 fromCentre;
layout(location = 1) flat out uvec4 tint;

void main() {
    bool isBall = gl_InstanceIndex < 24;
    float angle = 6.2831853 * gl_InstanceIndex / (isBall ? 24 : 48) + seconds * (isBall ? 0.5 : -0.9);
    vec2 centre = vec2(0.72 * cos(angle), 0.42 * sin(angle) - 0.2 * cos(angle));
    centre.y += isBall ? 0.08 * sin(3 * angle + seconds) : 0.3 * sin(5 * angle);
    float radius = isBall ? 0.17 + 0.06 * sin(angle) : 0.02;
    fromCentre = 2 * (ivec2(gl_VertexIndex, gl_VertexIndex >> 1) & 1) - 1;
    tint = uvec4(160 + 95 * cos(0.2618 * gl_InstanceIndex - vec3(0, 2.1, 4.2)), 255);
    gl_Position = vec4(centre + radius * fromCentre * vec2(0.5625, 1), 0.5 - 0.4 * sin(angle), 1);
}
#endif

#if defined(BALL) || defined(SPARK)
layout(location = 0) in vec2 fromCentre;
layout(location = 1) flat in uvec4 tint;
#endif

#ifdef DB_FRAGMENT
DB_TEXTURE(0, usampler2D, source);
DB_COLOR(0, uvec4, target);
#endif

#ifdef SKY
void main() {
    target = dbOwnPixel(target) + uvec4(dbPixel().y / 3, dbPixel().x / 12, dbPixel().y / 2, 0);
}
#endif

#ifdef BALL
DB_COLOR(1, uvec4, normal);

void main() {
    float heightSquared = 1 - dot(fromCentre, fromCentre);
    if (heightSquared < 0) {
        discard;
    }
    target = tint;
    normal = uvec4(128 + 127 * vec3(fromCentre, sqrt(heightSquared)), 255);
}
#endif

// Half of the light is left over from the frames before.
#ifdef LAMP
void main() {
    ivec3 facing = (ivec3(dbTexel(source, dbPixel()).xyz) - 128) * ivec3(-4, -6, 7);
    target = dbOwnPixel(target) / 2 + clamp((facing.x + facing.y + facing.z) / 12, 0, 107) + 20;
}
#endif

#ifdef SHADE
void main() {
    target = min(dbOwnPixel(target) * dbTexel(source, dbPixel()) / 208, 255u);
}
#endif

#ifdef SPARK
void main() {
    target = tint / 4 + 192;
}
#endif

#ifdef TRAILS
void main() {
    target = max(dbTexel(source, dbPixel()), dbOwnPixel(target) * 3 / 4);
}
#endif
