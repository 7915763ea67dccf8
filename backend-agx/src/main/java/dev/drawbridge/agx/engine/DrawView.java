package dev.drawbridge.agx.engine;

import dev.drawbridge.Blend;
import dev.drawbridge.Cull;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.LogicOp;
import dev.drawbridge.PolygonMode;
import dev.drawbridge.Primitive;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.Winding;
import dev.drawbridge.agx.AgxDraw;
import dev.drawbridge.spi.Draw;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.Slots;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Shows the draw being recorded to the driver, without exporting the library's own form of it. */
final class DrawView implements AgxDraw {
    private @Nullable Draw shown;

    DrawView of(Draw draw) {
        shown = draw;
        return this;
    }

    /** Returns a rectangle's x, y, width or height. */
    static int component(long rect, int component) {
        return switch (component) {
            case 0 -> Rects.left(rect);
            case 1 -> Rects.top(rect);
            case 2 -> Rects.width(rect);
            case 3 -> Rects.height(rect);
            default -> throw new IndexOutOfBoundsException(component);
        };
    }

    private Draw draw() {
        return Objects.requireNonNull(shown);
    }

    @Override
    public Primitive primitive() {
        return draw().primitive;
    }

    @Override
    public int first() {
        return draw().first;
    }

    @Override
    public int count() {
        return draw().count;
    }

    @Override
    public int baseVertex() {
        return draw().baseVertex;
    }

    @Override
    public int firstInstance() {
        return draw().firstInstance;
    }

    @Override
    public int instanceCount() {
        return draw().instanceCount;
    }

    @Override
    public boolean primitiveRestart() {
        return draw().indexed && draw().primitiveRestart;
    }

    @Override
    public List<VertexLayout.Attribute> attributes() {
        return Collections.unmodifiableList(draw().state().attributes);
    }

    @Override
    public boolean isInstanceStream(int stream) {
        return Slots.has(draw().state().instanceStreamMask, stream);
    }

    @Override
    public boolean isCorner(int location) {
        return Slots.has(draw().state().cornerMask, location);
    }

    @Override
    public float viewport(int component) {
        if (!draw().dynamic.viewportFollowsTargets) {
            return draw().dynamic.viewport[component];
        }
        return switch (component) {
            case 4 -> 0;
            case 5 -> 1;
            default -> component(draw().area, component);
        };
    }

    @Override
    public int scissor(int component) {
        return component(draw().scissor, component);
    }

    @Override
    public Blend blend(int slot) {
        return draw().state().key.blend(slot);
    }

    @Override
    public LogicOp logicOp() {
        return draw().state().key.logicOp();
    }

    @Override
    public float blendConstant(int channel) {
        return draw().dynamic.blendConstant[channel];
    }

    @Override
    public DepthStencil depthStencil() {
        return draw().state().key.depthStencil();
    }

    @Override
    public int stencilReference(boolean front) {
        return front ? draw().dynamic.frontStencilReference : draw().dynamic.backStencilReference;
    }

    @Override
    public float depthBiasConstant() {
        return draw().dynamic.depthBiasConstant;
    }

    @Override
    public float depthBiasSlope() {
        return draw().dynamic.depthBiasSlope;
    }

    @Override
    public boolean depthClamp() {
        return draw().state().key.depthClamp();
    }

    @Override
    public boolean lastProvokingVertex() {
        return draw().state().key.lastProvokes();
    }

    @Override
    public PolygonMode polygonMode() {
        return draw().state().key.polygonMode();
    }

    @Override
    public float lineWidth() {
        return draw().state().key.lineWidth();
    }

    @Override
    public Cull cull() {
        return draw().state().key.cull();
    }

    @Override
    public Winding front() {
        return draw().state().key.front();
    }
}
