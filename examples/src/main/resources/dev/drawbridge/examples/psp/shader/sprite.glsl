// One corner of a sprite, from its two transformed vertices. The side says which of them gives the column, and which the row.
void emitSprite(Corner first, Corner second, bvec2 side) {
    Place from = place(first.clip), to = place(second.clip);
    bool isVisible = min(from.near, to.near) >= 0.0 && min(from.fate, to.fate) > DROPPED && max(from.fate, to.fate) > 0.0;
    vec3 start = isVisible ? from.pixel.xyz / from.pixel.w : vec3(0);
    vec3 end = isVisible ? to.pixel.xyz / to.pixel.w : vec3(0);

    // If just one of x and y decreases, the texture is turned a quarter.
    bool isTurned = (end.x < start.x) != (end.y < start.y);
    second.uv = vec3(mix(first.uv.xy / first.uv.z, second.uv.xy / second.uv.z, isTurned ? side.yx : side), 1);
    emit(second, Place(vec4(mix(start.xy, end.xy, side), end.z, 1), 1.0, KEPT));
}
