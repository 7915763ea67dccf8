package dev.drawbridge.oracle;

import dev.drawbridge.LogicOp;
import dev.drawbridge.Texture;
import dev.drawbridge.Tiling;
import java.util.EnumSet;
import java.util.Set;

/** What a command can have that no counter of the library shows. The quick run checks that each was generated. */
enum Trait {
    LEVELS,
    PALETTE,
    TILING,
    DRAW_IMAGE,
    DISPATCH_IMAGE,
    RECTANGLES,
    FORMED_RECTANGLES,
    LAST_PROVOKES,
    ROW_COPY,
    LOGIC_OP,
    BLIT;

    static Set<Trait> of(Step step) {
        Set<Trait> traits = EnumSet.noneOf(Trait.class);
        ROW_COPY.addIf(step instanceof Commands.CopyRows, traits);
        BLIT.addIf(step instanceof Blit, traits);
        DISPATCH_IMAGE.addIf(step instanceof Dispatch dispatch && dispatch.resultImage() != null, traits);
        if (step instanceof Draw draw) {
            DRAW_IMAGE.addIf(draw.inputs().image() != null || draw.outputs().imageSums() != null, traits);
            RECTANGLES.addIf(draw.style().drawsRectangles(), traits);
            FORMED_RECTANGLES.addIf(draw.style().formsRectangles(), traits);
            LAST_PROVOKES.addIf(draw.style().has(DrawStyle.Feature.LAST_PROVOKES), traits);
            LOGIC_OP.addIf(draw.style().logicOp() != LogicOp.COPY, traits);
            if (draw.inputs().lookup() != null && draw.inputs().lookup().texture() instanceof Texture texture) {
                LEVELS.addIf(texture.levels() > 1 && draw.style().has(DrawStyle.Feature.ALL_LEVELS), traits);
                PALETTE.addIf(texture.encoding() != Texture.Encoding.PLAIN, traits);
                TILING.addIf(!texture.tiling().equals(Tiling.LINEAR), traits);
            }
        }
        return traits;
    }

    private void addIf(boolean present, Set<Trait> traits) {
        if (present) {
            traits.add(this);
        }
    }
}
