package dev.drawbridge.oracle;

import dev.drawbridge.Format;
import dev.drawbridge.Surface;
import dev.drawbridge.Texture;
import dev.drawbridge.TextureSource;
import dev.drawbridge.oracle.DrawStyle.Feature;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** All that the next draw of a run binds. It stays as it is, under any style, except where it is told to change. */
final class RunBindings {
    enum Change {
        /** Other pipeline state or another layout, with the same program. */
        STATE,
        PROGRAM,
        CONSTANTS,
        UNIFORMS,
        /** Inline uniforms again: equal, or but for one byte or their size. */
        SIMILAR_UNIFORMS,
        TEXTURES,
        STORAGE,
        MESH,
        /** A stream's address moves by whole vertices. */
        VERTEX_ADDRESS,
        /** The draw goes on where the last one ended. */
        NEXT_VERTICES,
        COUNTS,
        INDICES,
        SCISSOR,
        VIEWPORT,
        PROMISES
    }

    /** A binding that mostly goes back to what it held before, as games go back to their textures and meshes. */
    private final class Slot<T> {
        private final Supplier<T> source;
        private final List<T> held = new ArrayList<>();
        private @Nullable T value;

        Slot(Supplier<T> source) {
            this.source = source;
            slots.add(this);
        }

        T get() {
            if (value == null) {
                value = source.get();
                held.add(value);
            }
            return value;
        }

        @Nullable
        T getIf(Feature feature) {
            return style.has(feature) ? get() : null;
        }

        void change() {
            value = held.size() > 1 && dice.percent(held.size() > 2 ? 92 : 60) ? dice.pick(held) : null;
        }
    }

    private @Nullable TextureSource lastTexture;
    private final Dice dice;
    private final Places places;
    private final ShadedGenerator shaded;
    private final List<List<DrawStyle>> programs;
    private final List<Slot<?>> slots = new ArrayList<>();
    private final List<Slot<Source>> streams;
    private final List<Slot<Source>> uniforms;
    private final List<Slot<Draw.Lookup>> textures;
    private final List<Slot<Extent>> storage;
    private final List<Slot<Surface>> images;
    private final Slot<Draw.Indices> indices;
    private final Slot<Surface> color;
    private final Slot<Surface> depthSurface;
    private final int indexedPercent;
    private final int inlineMeshPercent;
    private final int surfacePercent;

    /** Streams move to and fro, and so come back to bytes that the GPU has. */
    private final int[] movedElements = new int[2];

    private List<DrawStyle> program;
    private DrawStyle style;
    private boolean indexed;
    private int first;
    private int count;
    private int instances = 1;
    private int salt;
    private int depth;
    private int stencilReference;
    private Box scissor = Box.EVERYTHING;
    private Draw.Viewport viewport = Draw.Viewport.PLAIN;
    private Set<Draw.Promise> promises = Set.of();

    RunBindings(Draft draft, Moves moves) {
        dice = draft.dice;
        places = draft.places;
        shaded = draft.shaded;
        programs = draft.setup.runStyles();
        program = dice.percent(35) ? programs.get(0) : dice.pick(programs);
        style = dice.pick(program);
        inlineMeshPercent = dice.oneOf(0, 0, 0, 40);
        surfacePercent = dice.oneOf(100, 100, 50, 0);
        Format textureFormat = style.textureFormat();
        streams = List.of(new Slot<>(() -> vertices(0)), new Slot<>(() -> vertices(1)));
        int inlinePercent = dice.oneOf(0, 50, 100, 100);
        uniforms = pair(() -> shaded.uniforms(Shaders.uniformBlockBytes(style), inlinePercent));
        textures = pair(() -> shaded.lookup(texture(textureFormat)));
        storage = pair(() -> shaded.words(places.address()));
        images = List.of(
                new Slot<>(() -> places.fresh(BoundImage.formatLike(textureFormat))),
                new Slot<>(() -> places.fresh(Format.R32_UINT)));
        indices = new Slot<>(moves::indices);
        color = new Slot<>(() -> places.roomy(style.targets().get(0).format()));
        depthSurface = new Slot<>(() -> places.roomy(style.depthFormat()));
        indexedPercent = dice.oneOf(0, 0, 0, 60, 100);
        indexed = dice.percent(indexedPercent);
        count = dice.oneOf(4, 6, 6);
        change(Change.CONSTANTS);
    }

    private <T> List<Slot<T>> pair(Supplier<T> source) {
        return List.of(new Slot<>(source), new Slot<>(source));
    }

    private Source vertices(int stream) {
        return shaded.vertices(style.streams().get(stream), inlineMeshPercent);
    }

    private TextureSource texture(Format format) {
        if (lastTexture instanceof Texture last && Trait.isIndexed(last) && dice.percent(70)) {
            return last.withPalette(places.address());
        }
        lastTexture = dice.percent(4) ? places.over(color.get(), format) : shaded.texture(format, surfacePercent);
        return lastTexture;
    }

    void change(Change change) {
        switch (change) {
            case STATE -> style = dice.pick(program);
            case PROGRAM -> {
                program = dice.pick(programs);
                style = dice.pick(program);
            }
            case CONSTANTS -> {
                salt = dice.below(1000);
                depth = shaded.depth(style.depthFormat());
                stencilReference = dice.percent(30) ? dice.below(256) : stencilReference;
            }
            case UNIFORMS -> changeSome(uniforms);
            case SIMILAR_UNIFORMS -> uniforms.forEach(this::makeSimilar);
            case TEXTURES -> changeSome(textures);
            case STORAGE -> {
                changeSome(storage);
                changeSome(images);
            }
            case MESH -> changeSome(streams);
            case VERTEX_ADDRESS -> moveStream(dice.below(style.streams().size()));
            case NEXT_VERTICES -> first = first + 2 * count <= ShadedGenerator.MAX_INDICES ? first + count : 0;
            case COUNTS -> {
                first = dice.oneOf(0, dice.below(8));
                count = dice.between(3, 8);
                instances = dice.oneOf(1, 1, 1, 2);
            }
            case INDICES -> {
                indexed = dice.percent(indexedPercent);
                indices.change();
            }
            case SCISSOR -> scissor = places.scissor(Box.of(color.get()), 70);
            case VIEWPORT -> viewport = shaded.viewport(60);
            case PROMISES -> promises = dice.someOf(Draw.Promise.class, dice.oneOf(0, 50, 80));
        }
    }

    private void changeSome(List<? extends Slot<?>> some) {
        some.stream().filter(unused -> dice.percent(70)).forEach(Slot::change);
    }

    private void makeSimilar(Slot<Source> slot) {
        if (slot.value != null && slot.value.inline() != null) {
            slot.value = Source.inline(dice.similar(slot.value.inline()));
        }
    }

    private void moveStream(int stream) {
        Slot<Source> slot = streams.get(stream);
        Source source = slot.get();
        if (source.inline() == null) {
            int elements = dice.oneOf(count, count, 1) * (movedElements[stream] > count ? -1 : 1);
            movedElements[stream] += elements;
            long distance = (long) elements * style.streams().get(stream).strideBytes();
            slot.value = Source.guest(source.address() + distance, source.sizeBytes())
                    .swapped(source.swap());
        }
    }

    /** Gives up what is bound, for when it no longer makes a valid draw. */
    void startOver(boolean targetsToo) {
        slots.stream()
                .filter(slot -> targetsToo || (slot != color && slot != depthSurface))
                .forEach(slot -> slot.value = null);
        EnumSet.of(Change.CONSTANTS, Change.COUNTS).forEach(this::change);
        scissor = Box.EVERYTHING;
    }

    /** Draws to another target, which may be the texture that was just read. */
    void changeTarget() {
        Surface last = color.get();
        color.change();
        Slot<Draw.Lookup> texture = textures.get(0);
        if (texture.get().texture() instanceof Surface read
                && read.format() == last.format()
                && Trait.rowsAreApart(read)
                && dice.percent(60)) {
            color.value = read;
            texture.value = shaded.lookup(last);
        }
    }

    Draw draw() {
        boolean boxes = style.has(Feature.BOXES);
        // The targets come first, so that all else can keep clear of them.
        List<Surface> colors = List.of(color.get());
        Draw.DepthTarget depthTarget = new Draw.DepthTarget(depthSurface.get(), depth, stencilReference);
        List<Source> sources = streams.subList(0, style.streams().size()).stream()
                .map(Slot::get)
                .toList();
        Draw.Lookup vertexLookup = textures.get(1).getIf(Feature.VERTEX_TEXTURE);
        return new Draw(
                style,
                new Draw.Call(boxes ? first & -4 : first, boxes ? 4 : count, 0, instances, salt, Draw.Call.ALL_BITS),
                new Draw.Geometry(sources, indexed && !boxes ? indices.get() : null),
                new Draw.Inputs(
                        uniforms.get(0).getIf(Feature.VERTEX_UNIFORMS),
                        uniforms.get(1).getIf(Feature.FRAGMENT_UNIFORMS),
                        vertexLookup == null ? null : vertexLookup.texture(),
                        textures.get(0).getIf(Feature.FRAGMENT_TEXTURE),
                        storage.get(0).getIf(Feature.READS_STORAGE),
                        images.get(0).getIf(Feature.READS_IMAGE)),
                new Draw.Outputs(
                        colors,
                        style.depth() == null ? null : depthTarget,
                        storage.get(1).getIf(Feature.ADDS_TO_STORAGE),
                        images.get(1).getIf(Feature.ADDS_TO_IMAGE),
                        scissor,
                        viewport),
                promises);
    }
}
