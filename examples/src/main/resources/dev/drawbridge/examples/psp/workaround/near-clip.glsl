// The library lacks a stage that sees a whole primitive. The GE drops a triangle if cutting it at the near plane puts
// a corner off the grid, and games count on that to hide what passes the camera.
//
// So a vertex behind that plane is judged alone. If it lies this many grids to the side, only a sliver that points
// straight at the camera could be cut on the grid. Nearer ones are kept, though the GE may drop them.
const float GRIDS_TO_THE_SIDE = 2.0;

#if !THROUGH
bool wouldClipOffGrid(vec4 clip) {
    vec4 forward = projection[2];
    vec4 onPlane = clip * (forward.z + forward.w) - forward * (clip.z + clip.w);
    return any(greaterThan(abs(onPlane.xy * VIEWPORT_SCALE.xy), vec2(GRIDS_TO_THE_SIDE * GRID * abs(onPlane.w))));
}
#endif
