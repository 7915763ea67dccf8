package dev.drawbridge.vulkan.internal;

import dev.drawbridge.Blend;
import dev.drawbridge.Compare;
import dev.drawbridge.Cull;
import dev.drawbridge.LogicOp;
import dev.drawbridge.Stencil;
import dev.drawbridge.Winding;
import dev.drawbridge.spi.device.Topology;
import org.lwjgl.vulkan.VK10;

/** Vulkan's numbers for the library's pipeline state. */
final class Enums {
    private Enums() {}

    static int of(Topology topology) {
        return switch (topology) {
            case POINTS -> VK10.VK_PRIMITIVE_TOPOLOGY_POINT_LIST;
            case LINES -> VK10.VK_PRIMITIVE_TOPOLOGY_LINE_LIST;
            case LINE_STRIP -> VK10.VK_PRIMITIVE_TOPOLOGY_LINE_STRIP;
            case TRIANGLES -> VK10.VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
            case TRIANGLE_STRIP -> VK10.VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP;
        };
    }

    static int of(Cull cull) {
        return switch (cull) {
            case NONE -> VK10.VK_CULL_MODE_NONE;
            case FRONT -> VK10.VK_CULL_MODE_FRONT_BIT;
            case BACK -> VK10.VK_CULL_MODE_BACK_BIT;
        };
    }

    static int of(Compare compare) {
        return switch (compare) {
            case NEVER -> VK10.VK_COMPARE_OP_NEVER;
            case LESS -> VK10.VK_COMPARE_OP_LESS;
            case EQUAL -> VK10.VK_COMPARE_OP_EQUAL;
            case LESS_OR_EQUAL -> VK10.VK_COMPARE_OP_LESS_OR_EQUAL;
            case GREATER -> VK10.VK_COMPARE_OP_GREATER;
            case NOT_EQUAL -> VK10.VK_COMPARE_OP_NOT_EQUAL;
            case GREATER_OR_EQUAL -> VK10.VK_COMPARE_OP_GREATER_OR_EQUAL;
            case ALWAYS -> VK10.VK_COMPARE_OP_ALWAYS;
        };
    }

    static int of(Stencil.Op op) {
        return switch (op) {
            case KEEP -> VK10.VK_STENCIL_OP_KEEP;
            case ZERO -> VK10.VK_STENCIL_OP_ZERO;
            case REPLACE -> VK10.VK_STENCIL_OP_REPLACE;
            case INCREMENT_CLAMP -> VK10.VK_STENCIL_OP_INCREMENT_AND_CLAMP;
            case DECREMENT_CLAMP -> VK10.VK_STENCIL_OP_DECREMENT_AND_CLAMP;
            case INVERT -> VK10.VK_STENCIL_OP_INVERT;
            case INCREMENT_WRAP -> VK10.VK_STENCIL_OP_INCREMENT_AND_WRAP;
            case DECREMENT_WRAP -> VK10.VK_STENCIL_OP_DECREMENT_AND_WRAP;
        };
    }

    static int of(Blend.Op op) {
        return switch (op) {
            case ADD -> VK10.VK_BLEND_OP_ADD;
            case SUBTRACT -> VK10.VK_BLEND_OP_SUBTRACT;
            case REVERSE_SUBTRACT -> VK10.VK_BLEND_OP_REVERSE_SUBTRACT;
            case MIN -> VK10.VK_BLEND_OP_MIN;
            case MAX -> VK10.VK_BLEND_OP_MAX;
        };
    }

    static int of(Blend.Factor factor) {
        return switch (factor) {
            case ZERO -> VK10.VK_BLEND_FACTOR_ZERO;
            case ONE -> VK10.VK_BLEND_FACTOR_ONE;
            case SOURCE_COLOR -> VK10.VK_BLEND_FACTOR_SRC_COLOR;
            case ONE_MINUS_SOURCE_COLOR -> VK10.VK_BLEND_FACTOR_ONE_MINUS_SRC_COLOR;
            case TARGET_COLOR -> VK10.VK_BLEND_FACTOR_DST_COLOR;
            case ONE_MINUS_TARGET_COLOR -> VK10.VK_BLEND_FACTOR_ONE_MINUS_DST_COLOR;
            case SOURCE_ALPHA -> VK10.VK_BLEND_FACTOR_SRC_ALPHA;
            case ONE_MINUS_SOURCE_ALPHA -> VK10.VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA;
            case TARGET_ALPHA -> VK10.VK_BLEND_FACTOR_DST_ALPHA;
            case ONE_MINUS_TARGET_ALPHA -> VK10.VK_BLEND_FACTOR_ONE_MINUS_DST_ALPHA;
            case CONSTANT_COLOR -> VK10.VK_BLEND_FACTOR_CONSTANT_COLOR;
            case ONE_MINUS_CONSTANT_COLOR -> VK10.VK_BLEND_FACTOR_ONE_MINUS_CONSTANT_COLOR;
            case CONSTANT_ALPHA -> VK10.VK_BLEND_FACTOR_CONSTANT_ALPHA;
            case ONE_MINUS_CONSTANT_ALPHA -> VK10.VK_BLEND_FACTOR_ONE_MINUS_CONSTANT_ALPHA;
            case SOURCE_ALPHA_SATURATE -> VK10.VK_BLEND_FACTOR_SRC_ALPHA_SATURATE;
            case SECOND_COLOR -> VK10.VK_BLEND_FACTOR_SRC1_COLOR;
            case ONE_MINUS_SECOND_COLOR -> VK10.VK_BLEND_FACTOR_ONE_MINUS_SRC1_COLOR;
            case SECOND_ALPHA -> VK10.VK_BLEND_FACTOR_SRC1_ALPHA;
            case ONE_MINUS_SECOND_ALPHA -> VK10.VK_BLEND_FACTOR_ONE_MINUS_SRC1_ALPHA;
        };
    }

    static int of(LogicOp op) {
        return switch (op) {
            case CLEAR -> VK10.VK_LOGIC_OP_CLEAR;
            case AND -> VK10.VK_LOGIC_OP_AND;
            case AND_REVERSE -> VK10.VK_LOGIC_OP_AND_REVERSE;
            case COPY -> VK10.VK_LOGIC_OP_COPY;
            case AND_INVERTED -> VK10.VK_LOGIC_OP_AND_INVERTED;
            case KEEP -> VK10.VK_LOGIC_OP_NO_OP;
            case XOR -> VK10.VK_LOGIC_OP_XOR;
            case OR -> VK10.VK_LOGIC_OP_OR;
            case NOR -> VK10.VK_LOGIC_OP_NOR;
            case EQUIVALENT -> VK10.VK_LOGIC_OP_EQUIVALENT;
            case INVERT -> VK10.VK_LOGIC_OP_INVERT;
            case OR_REVERSE -> VK10.VK_LOGIC_OP_OR_REVERSE;
            case COPY_INVERTED -> VK10.VK_LOGIC_OP_COPY_INVERTED;
            case OR_INVERTED -> VK10.VK_LOGIC_OP_OR_INVERTED;
            case NAND -> VK10.VK_LOGIC_OP_NAND;
            case SET -> VK10.VK_LOGIC_OP_SET;
        };
    }

    static int of(Winding front) {
        return front == Winding.CLOCKWISE ? VK10.VK_FRONT_FACE_CLOCKWISE : VK10.VK_FRONT_FACE_COUNTER_CLOCKWISE;
    }
}
