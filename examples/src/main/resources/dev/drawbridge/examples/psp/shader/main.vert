#include "state.glsl"
#include "vertex.glsl"
#include "lighting.glsl"
#include "transform.glsl"
#include "screen.glsl"
#include "sprite.glsl"

#if PULLED
#include "workaround/pulled-vertices.glsl"
#include "patch.glsl"
#include "workaround/assembly.glsl"
#else
#include "attributes.glsl"
#endif
