// The stencil, which is the target's alpha; see AlphaStencil.java.

const int ZERO = 1, REPLACE = 2, INVERT = 3, INCREMENT = 4, DECREMENT = 5;

#define STENCIL_STEP (256 >> TARGET_BITS.a)

bool passesStencil(int stencil) {
    return !isOn(STENCIL_TEST) || passes(STENCIL_COMPARISON, STENCIL_REFERENCE & STENCIL_MASK, stencil & STENCIL_MASK);
}

#if OWN_PIXEL

#if READS_OLD_DEPTH
DB_TEXTURE(2, sampler2D, oldDepth);
#endif

int operate(int operation, int stencil) {
    switch (operation) {
        case ZERO: return 0;
        case REPLACE: return STENCIL_REFERENCE;
        case INVERT: return 255 - stencil;
        case INCREMENT: return min(stencil + STENCIL_STEP, 255);
        case DECREMENT: return max(stencil - STENCIL_STEP, 0);
        default: return stencil;
    }
}

// Updates the stencil, and says whether the fragment's colour is to be stored.
bool testStencilAndDepth(inout int stencil) {
    bool passed = passesStencil(stencil);
    int operation = passed ? ON_PASS : ON_STENCIL_FAIL;
#if READS_OLD_DEPTH
    int old = int(texelFetch(oldDepth, ivec2(gl_FragCoord.xy), 0).r * 65535.0 + 0.5);
    if (passed && !passes(DEPTH_COMPARISON, depth(), old)) {
        passed = false;
        operation = ON_DEPTH_FAIL;
    }
#endif
#if OUTPUTS_DEPTH
    gl_FragDepth = float(passed ? depth() : old) / 65535.0;
#endif
    stencil = isOn(STENCIL_TEST) ? operate(operation, stencil) : stencil;
    return passed;
}

#else

#if READS_OLD_STENCIL
DB_TEXTURE(1, sampler2D, oldColor);

bool passesOldStencil() { return passesStencil(widened(texelFetch(oldColor, ivec2(gl_FragCoord.xy), 0)).a); }
#endif

// The alpha that makes the host's blending do the operation.
int stencilOperand(int sourceAlpha) {
    return CLEAR_MODE ? sourceAlpha : ON_PASS == REPLACE ? STENCIL_REFERENCE : ON_PASS == INVERT ? 255 : STENCIL_STEP;
}

#endif
