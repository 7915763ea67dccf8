package dev.drawbridge.shader;

/** The numbers of the SPIR-V specification that reflection needs. */
final class Spirv {
    static final int MAGIC = 0x07230203;
    static final int HEADER_WORDS = 5;

    static final int OP_EXT_INST = 12;
    static final int OP_ENTRY_POINT = 15;
    static final int OP_EXECUTION_MODE = 16;
    static final int OP_TYPE_BOOL = 20;
    static final int OP_TYPE_INT = 21;
    static final int OP_TYPE_FLOAT = 22;
    static final int OP_TYPE_VECTOR = 23;
    static final int OP_TYPE_MATRIX = 24;

    static final int OP_TYPE_IMAGE = 25;
    static final int OP_TYPE_SAMPLED_IMAGE = 27;
    static final int OP_TYPE_ARRAY = 28;
    static final int OP_TYPE_STRUCT = 30;
    static final int OP_TYPE_POINTER = 32;
    static final int OP_CONSTANT = 43;
    static final int OP_SPEC_CONSTANT = 50;
    static final int OP_FUNCTION_END = 56;
    static final int OP_FUNCTION_CALL = 57;
    static final int OP_VARIABLE = 59;
    static final int OP_IMAGE_TEXEL_POINTER = 60;
    static final int OP_LOAD = 61;
    static final int OP_STORE = 62;
    static final int OP_COPY_MEMORY = 63;
    static final int OP_ACCESS_CHAIN = 65;
    static final int OP_IN_BOUNDS_ACCESS_CHAIN = 66;
    static final int OP_ARRAY_LENGTH = 68;
    static final int OP_DECORATE = 71;
    static final int OP_MEMBER_DECORATE = 72;
    static final int OP_COPY_OBJECT = 83;
    static final int OP_KILL = 252;
    static final int OP_TERMINATE_INVOCATION = 4416;
    static final int OP_DEMOTE_TO_HELPER_INVOCATION = 5380;

    static final int MODE_EARLY_FRAGMENT_TESTS = 9;

    static final int MODEL_VERTEX = 0;
    static final int MODEL_FRAGMENT = 4;
    static final int MODEL_COMPUTE = 5;

    static final int CLASS_UNIFORM_CONSTANT = 0;
    static final int CLASS_INPUT = 1;
    static final int CLASS_UNIFORM = 2;
    static final int CLASS_OUTPUT = 3;
    static final int CLASS_PUSH_CONSTANT = 9;
    static final int CLASS_STORAGE_BUFFER = 12;

    static final int BUFFER_BLOCK = 3;
    static final int ROW_MAJOR = 4;
    static final int ARRAY_STRIDE = 6;
    static final int MATRIX_STRIDE = 7;
    static final int BUILT_IN = 11;
    static final int NON_WRITABLE = 24;
    static final int FLAT = 14;
    static final int LOCATION = 30;
    static final int INDEX = 32;
    static final int BINDING = 33;
    static final int DESCRIPTOR_SET = 34;
    static final int OFFSET = 35;

    static final int BUILT_IN_POINT_SIZE = 1;
    static final int BUILT_IN_PRIMITIVE_ID = 7;
    static final int BUILT_IN_SAMPLE_MASK = 20;
    static final int BUILT_IN_FRAG_DEPTH = 22;
    static final int BUILT_IN_VERTEX_INDEX = 42;
    static final int BUILT_IN_BASE_VERTEX = 4424;
    static final int BUILT_IN_BASE_INSTANCE = 4425;

    static final int DIM_2D = 1;
    static final int DIM_CUBE = 3;

    private Spirv() {}
}
