// Lighting for each vertex, in world space, with the viewer far away along z.

#if USES_LIGHTS
DB_UNIFORMS(3) Lights { ivec4 lights[16]; };

const int WITH_SPECULAR = 1, POWERED_DIFFUSE = 2;
const int DIRECTIONAL = 0, SPOT = 2;

float power(float base, float exponent) { return exponent <= 0.0 ? 1.0 : base > 0.0 ? pow(base, exponent) : 0.0; }

vec3 lightColor(int light, int term) { return vec3(LIGHT_COLOR(3 * light + term)) / 255.0; }

// How much of a light reaches a position, and from where.
float reach(int light, vec3 position, out vec3 toLight) {
    toLight = LIGHT_POSITION(light);
    float strength = 1.0;
    if (LIGHT_SHAPE(light) != DIRECTIONAL) {
        toLight -= position;
        float far = length(toLight);
        float divisor = dot(LIGHT_ATTENUATION(light), vec3(1, far, far * far));
        strength = divisor < 0.0 ? 0.0 : 1.0 / max(divisor, 1.0);
    }
    toLight = unit(toLight);
    if (LIGHT_SHAPE(light) >= SPOT) {
        float aim = dot(unit(SPOT_DIRECTION(light)), toLight);
        strength *= aim >= SPOT_CUTOFF(light) ? power(aim, SPOT_EXPONENT(light)) : 0.0;
    }
    return strength;
}

// Takes the vertex's own colour, and replaces it.
void shine(vec3 position, vec3 normal, inout vec4 color, out vec3 highlight) {
    vec4 ambient = HAS_COLOR && VERTEX_COLOR_IS_AMBIENT ? color : vec4(MATERIAL_AMBIENT, MATERIAL_ALPHA);
    vec3 diffuse = HAS_COLOR && VERTEX_COLOR_IS_DIFFUSE ? color.rgb : vec3(MATERIAL_DIFFUSE);
    vec3 specular = HAS_COLOR && VERTEX_COLOR_IS_SPECULAR ? color.rgb : vec3(MATERIAL_SPECULAR);

    color = vec4(MATERIAL_EMISSIVE, 0) + floor((ambient + 0.5) * (vec4(SCENE_AMBIENT, SCENE_ALPHA) + 0.5) / 256.0);
    highlight = vec3(0);
    for (int light = 0; light < 4; light++) {
        if (isOn(LIGHT_0 << light)) {
            vec3 toLight;
            float strength = reach(light, position, toLight);
            float facing = dot(normal, toLight);
            float lit = LIGHT_TERMS(light) == POWERED_DIFFUSE ? power(facing, SHININESS) : max(facing, 0.0);
            color.rgb += strength * (ambient.rgb * lightColor(light, 0) + diffuse * lightColor(light, 1) * lit);
            if (LIGHT_TERMS(light) == WITH_SPECULAR && facing >= 0.0) {
                float gleam = power(dot(normal, unit(toLight + vec3(0, 0, 1))), SHININESS);
                highlight += strength * specular * lightColor(light, 2) * gleam;
            }
        }
    }
    if (!SPECULAR_AFTER_TEXTURE) {
        color.rgb += highlight;
        highlight = vec3(0);
    }
    color = min(color, 255.0);
    highlight = min(highlight, 255.0);
}

float uvFromLight(int light, vec3 normal) { return (dot(unit(LIGHT_POSITION(light)), normal) + 1.0) / 2.0; }
#endif
