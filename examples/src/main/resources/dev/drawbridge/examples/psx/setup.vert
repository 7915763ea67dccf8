// Lays a quad over a primitive's box, and works out the values at one pixel and their steps. The host's rasteriser
// only finds the box's pixels; which of them the shape covers is decided in integers.

struct Corner {
    ivec2 position;
    ivec3 color;
    ivec2 texel;
};

const Values NOTHING = Values(ivec3(0), ivec3(0), ivec2(0));

Corner unpack(ivec4 words) {
    return Corner(pair(words.x), (ivec3(words.y) >> ivec3(0, 8, 16)) & 255, pair(words.z));
}

// With 12 fraction bits, toward zero. GPUs agree on division only where both sides are positive.
ivec3 slope(ivec3 rise, int run) {
    return sign(rise) * sign(run) * (4096 * abs(rise) / abs(run));
}

void startAt(Corner corner) {
    origin = corner.position;
    atOrigin = Values(ivec3(0), 4096 * corner.color + 2048, 4096 * corner.texel + 2048);
    stepRight = NOTHING;
    stepDown = NOTHING;
}

void setUpTriangle(Corner a, Corner b, Corner c) {
    // The chip interpolates from the leftmost corner, and rounding makes that choice visible.
    if (b.position.x <= a.position.x) {
        startAt(c.position.x <= b.position.x ? c : b);
    } else {
        startAt(c.position.x < a.position.x ? c : a);
    }

    ivec2 ab = b.position - a.position;
    ivec2 ac = c.position - a.position;
    int area = ab.x * ac.y - ac.x * ab.y;
    ivec3 colorAb = b.color - a.color;
    ivec3 colorAc = c.color - a.color;
    ivec3 texelAb = ivec3(b.texel - a.texel, 0);
    ivec3 texelAc = ivec3(c.texel - a.texel, 0);
    stepRight.color = slope(colorAb * ac.y - colorAc * ab.y, area);
    stepRight.texel = slope(texelAb * ac.y - texelAc * ab.y, area).xy;
    stepDown.color = slope(colorAc * ab.x - colorAb * ac.x, area);
    stepDown.texel = slope(texelAc * ab.x - texelAb * ac.x, area).xy;

    // The edges ab, bc and ca at once, each turned so that it grows toward the inside.
    ivec3 x = ivec3(a.position.x, b.position.x, c.position.x) - origin.x;
    ivec3 y = ivec3(a.position.y, b.position.y, c.position.y) - origin.y;
    ivec3 right = sign(area) * (y - y.yzx);
    ivec3 down = sign(area) * (x.yzx - x);
    ivec3 isTopOrLeft = ivec3(greaterThan(2 * sign(right) + sign(down), ivec3(0)));
    atOrigin.edges = isTopOrLeft - 1 - right * x - down * y;
    stepRight.edges = right;
    stepDown.edges = down;
}

// A line runs rightward, and has one pixel at each step along its longer axis: the one whose error, a running
// remainder, lies in [0, 2 * steps). So it is the strip between two edges, and the box cuts off its ends.
void setUpLine(Corner start, Corner end) {
    startAt(start);
    ivec2 size = abs(end.position - start.position);
    int steps = max(size.x, size.y);
    if (steps == 0) {
        return;
    }
    int downward = end.position.y < start.position.y ? -1 : 1;
    ivec3 colorStep = slope(end.color - start.color, steps);
    ivec3 error;  // at the start, per pixel right, per pixel down
    if (size.x >= size.y) {
        error = ivec3(steps, 2 * size.y, -2 * steps * downward);
        stepRight.color = colorStep;
    } else {
        error = ivec3(steps - 1, -2 * steps, 2 * size.x * downward);
        stepDown.color = colorStep * downward;
    }
    atOrigin.edges.xy = ivec2(error.x, 2 * steps - 1 - error.x);
    stepRight.edges.xy = ivec2(error.y, -error.y);
    stepDown.edges.xy = ivec2(error.z, -error.z);
}

void setUpRectangle(Corner corner, int flags) {
    corner.texel.x |= int(has(flags, FLIP_X));
    startAt(corner);
    stepRight.texel.x = has(flags, FLIP_X) ? -4096 : 4096;
    stepDown.texel.y = has(flags, FLIP_Y) ? -4096 : 4096;
}

void main() {
    int index = gl_VertexIndex >> 2;
    Primitive primitive = primitives[index];
    header = ivec4(primitive.flags, primitive.textureWindow, primitive.body[0].w, index);

    Corner first = unpack(primitive.body[0]);
    switch (shapeOf(primitive.flags)) {
        case TRIANGLE: setUpTriangle(first, unpack(primitive.body[1]), unpack(primitive.body[2])); break;
        case LINE: setUpLine(first, unpack(primitive.body[1])); break;
        case UPLOAD: startAt(Corner(pair(primitive.topLeft), ivec3(0), ivec2(0))); break;
        default: setUpRectangle(first, primitive.flags); break;
    }

    int corner = gl_VertexIndex & 3;
    bvec2 isFar = bvec2(corner == 1 || corner == 2, corner >= 2);
    vec2 position = mix(vec2(pair(primitive.topLeft)), vec2(pair(primitive.bottomRight)), isFar);
    gl_Position = vec4(position * 2 / VRAM_SIZE - 1, 0, 1);
}
