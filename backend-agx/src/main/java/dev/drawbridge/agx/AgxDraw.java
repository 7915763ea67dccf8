package dev.drawbridge.agx;

import dev.drawbridge.Blend;
import dev.drawbridge.Cull;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.LogicOp;
import dev.drawbridge.PolygonMode;
import dev.drawbridge.Primitive;
import dev.drawbridge.Recorder;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.Winding;
import java.util.List;

/** A draw's arguments and state, with the meanings that {@link Recorder} gives them. Not for implementing. */
public interface AgxDraw {

    Primitive primitive();

    /** Returns the first vertex, or the first index if the bindings have indices. */
    int first();

    /** Returns the number of vertices or indices. */
    int count();

    int baseVertex();

    int firstInstance();

    int instanceCount();

    boolean primitiveRestart();

    List<VertexLayout.Attribute> attributes();

    boolean isInstanceStream(int stream);

    /** Says whether an attribute spans {@link Primitive#RECTANGLES}; false for other primitives. */
    boolean isCorner(int location);

    /** Returns x, y, width, height, minimum depth or maximum depth, for 0 to 5. */
    float viewport(int component);

    /** Returns x, y, width or height, for 0 to 3, of a rectangle inside all targets. */
    int scissor(int component);

    Blend blend(int slot);

    LogicOp logicOp();

    /** Returns red, green, blue or alpha, for 0 to 3. */
    float blendConstant(int channel);

    DepthStencil depthStencil();

    int stencilReference(boolean front);

    float depthBiasConstant();

    float depthBiasSlope();

    boolean depthClamp();

    /** Says whether flat attributes come from a primitive's last vertex. */
    default boolean lastProvokingVertex() {
        return false;
    }

    default PolygonMode polygonMode() {
        return PolygonMode.FILL;
    }

    default float lineWidth() {
        return 1;
    }

    Cull cull();

    /** Returns the winding of triangles that face front. */
    Winding front();
}
