package dev.drawbridge.planner;

import dev.drawbridge.Format;
import dev.drawbridge.Primitive;
import dev.drawbridge.Recorder;
import dev.drawbridge.Rect;
import dev.drawbridge.Surface;
import dev.drawbridge.Texture;
import dev.drawbridge.planner.Command.Geometry;
import dev.drawbridge.planner.Guest.Promised;
import dev.drawbridge.planner.Ram.Range;
import dev.drawbridge.planner.StateChanges.Change;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A generated program. It goes from <em>scene</em> to scene, each with its habits: the state that changes from draw to
 * draw, and the events that come between. So calm stretches of like draws take turns with turmoil.
 */
final class Game {
    private enum Event {
        STORE,
        NEW_INDICES,
        TRANSFER,
        DISPATCH,
        BLIT,
        CLEAR,
        QUERY,
        SUBMIT,
        ACQUIRE,
        HOST_READ_BARRIER,
        FINISH,
        SWITCH_BANK
    }

    private static final int RECENT_RANGES = 64;

    private final Guest guest;
    private final Dice dice;
    private final Places places;
    private final StateChanges changes;

    /** What the last commands used. Events aim at it. */
    private final List<Range> recent = new ArrayList<>();

    private int commandsLeftInScene;
    private List<Change> usualChanges = List.of();
    private List<Event> usualEvents = List.of();
    private int eventPercent;
    private int promisePercent;
    private int indexedPercent;
    private boolean plainLists;

    /** Whether the CPU stores the vertices and uniforms of each draw just before it. */
    private boolean streams;

    private int nextVertex;
    private Geometry geometry;
    private Rect sampled = new Rect(0, 0, 4, 4);

    Game(Guest guest, long seed) {
        this.guest = guest;
        dice = new Dice(seed);
        places = new Places(dice);
        changes = new StateChanges(dice, places, guest.state);
        recent.add(Command.rangeOf(guest.state.colors[0]));
    }

    /** Plays commands, looking for faults after each, and returns those that it stopped at. It closes the guest. */
    List<String> play(int commands) {
        try (guest) {
            for (int i = 0; i < commands; i++) {
                step();
                if (!guest.faults().isEmpty()) {
                    return guest.faults();
                }
            }
            guest.finish();
            Stream.of(Ram.View.values()).forEach(view -> guest.acquire(new Range(view.address(), Ram.VIEW_BYTES)));
        }
        return guest.faults();
    }

    private void step() {
        if (commandsLeftInScene-- == 0) {
            beginScene();
        }
        if (dice.percent(eventPercent)) {
            happen(dice.percent(90) ? dice.pick(usualEvents) : dice.pick(List.of(Event.values())));
            // With nothing bound anew, only the event can tell the library that something has changed.
            if (dice.percent(60)) {
                draw();
            }
        } else {
            usualChanges.stream().filter(unused -> dice.percent(60)).forEach(changes::make);
            geometry = nextGeometry();
            if (streams) {
                rewrite(guest.state.streams[0].source(), 512);
                rewrite(guest.state.uniforms[0], Shader.UNIFORM_BYTES.get(0));
            }
            draw();
        }
    }

    private void rewrite(Source source, int sizeBytes) {
        if (source.inline() == null && !guest.ram.isInFencedBank(source.address())) {
            guest.store(source.address(), dice.bytes(sizeBytes));
            if (dice.percent(8)) {
                transfer(new Range(source.address(), sizeBytes / 2));
            }
        }
    }

    private void beginScene() {
        commandsLeftInScene = 10 + dice.below(50);
        streams = dice.percent(15);
        Stream.of(Change.values())
                .filter(change -> change == Change.SHADER || dice.percent(40))
                .forEach(changes::make);
        if (dice.percent(50)) {
            beginCalm();
        } else {
            beginTurmoil();
        }
        geometry = nextGeometry();
    }

    /** Most of a frame: plain draws, between which the library has the least to do. */
    private void beginCalm() {
        guest.state.shader(dice.pick(List.of(Shader.PLAIN, Shader.TEXTURED, Shader.TEXTURED, Shader.RICH)));
        usualChanges = some(
                30,
                List.of(
                        Change.MESH,
                        Change.VERTEX_ADDRESS,
                        Change.UNIFORMS,
                        Change.SAME_UNIFORMS,
                        Change.CONSTANTS,
                        Change.TEXTURE,
                        Change.DEPTH_TEST));
        usualEvents = List.of(Event.STORE, Event.STORE, Event.STORE, Event.TRANSFER, Event.SUBMIT);
        eventPercent = 20;
        promisePercent = 0;
        indexedPercent = dice.oneOf(0, 0, 0, 100);
        plainLists = true;
    }

    private void beginTurmoil() {
        usualChanges = some(dice.oneOf(10, 30), List.of(Change.values()));
        usualEvents = Stream.concat(Stream.of(Event.STORE), some(25, List.of(Event.values())).stream())
                .toList();
        eventPercent = dice.oneOf(15, 15, 50);
        promisePercent = dice.oneOf(0, 30, 90);
        indexedPercent = dice.oneOf(0, 0, 50, 100);
        plainLists = dice.percent(40);
        if (dice.percent(20)) {
            beginFeedback();
        }
    }

    private <T> List<T> some(int percent, List<T> all) {
        return all.stream().filter(unused -> dice.percent(percent)).toList();
    }

    /** Draws that read one part of their own target and cover others can share a snapshot, or do without one. */
    private void beginFeedback() {
        guest.state.shader(Shader.TEXTURED);
        guest.state.texture(guest.state.colors[0]);
        promisePercent = 95;
    }

    private void draw() {
        Command drawn = guest.draw(geometry, promises());
        if (drawn == null) {
            changes.make(
                    dice.pick(List.of(Change.TARGETS, Change.TARGETS, Change.MESH, Change.SHADER, Change.UNIFORMS)));
            geometry = nextGeometry();
        } else {
            noteRecent(drawn);
        }
    }

    /** Plain lists mostly go on where the last ended. */
    private Geometry nextGeometry() {
        boolean indexed = dice.percent(indexedPercent);
        if (plainLists) {
            int count = dice.oneOf(3, 6, 6);
            int first = nextVertex + count <= 24 && dice.percent(70) ? nextVertex : 3 * dice.below(4);
            nextVertex = first + count;
            return new Geometry(Primitive.TRIANGLES, indexed, first, count, 0, 1);
        }
        // The halves of a quad are one primitive, which the checker does not know.
        boolean mayBeQuads = guest.state.shader != Shader.OWN_PIXEL;
        Primitive primitive = dice.pick(List.of(
                Primitive.TRIANGLES,
                Primitive.TRIANGLE_STRIP,
                Primitive.TRIANGLE_FAN,
                mayBeQuads ? Primitive.QUADS : Primitive.TRIANGLES));
        return new Geometry(
                primitive, indexed, dice.below(8), 4 + dice.below(12), dice.oneOf(0, 0, 5), dice.oneOf(1, 1, 2));
    }

    private Promised promises() {
        sampled = dice.percent(25) ? places.within(Places.everywhere()) : sampled;
        return dice.percent(promisePercent)
                ? new Promised(
                        dice.percent(85) ? places.within(changes.scissor()) : null,
                        dice.percent(85) ? sampled : null,
                        dice.percent(60),
                        dice.percent(50))
                : Promised.NOTHING;
    }

    private void noteRecent(Command command) {
        recent.addAll(command.writes);
        for (int i = 0; i < 3 && !command.reads.isEmpty(); i++) {
            // The last are its uniforms and storage, which its many vertices would crowd out.
            recent.add(i == 0 ? command.reads.get(command.reads.size() - 1) : dice.pick(command.reads));
        }
        if (guest.state.shader.has(Shader.Use.TEXTURE)) {
            recent.add(
                    guest.state.texture instanceof Texture texture
                            ? new Range(
                                    texture.paletteAddress() != 0 && dice.percent(50)
                                            ? texture.paletteAddress()
                                            : texture.address(0),
                                    32)
                            : Command.rangeOf((Surface) guest.state.texture));
        }
        recent.subList(0, Math.max(0, recent.size() - RECENT_RANGES)).clear();
    }

    /** Returns bytes that were used lately, a part of those, the bytes just beside them, or any others. */
    private Range aim() {
        Range used =
                recent.get(recent.size() - 1 - dice.below(Math.min(recent.size(), dice.oneOf(5, 5, RECENT_RANGES))));
        int few = dice.oneOf(1, 4, 16);
        return switch (dice.below(8)) {
            case 0, 1 -> places.fitted(used.address(), used.sizeBytes());
            case 2, 3 -> places.fitted(used.address() + dice.below(used.sizeBytes()), few);
            case 4 -> places.fitted(used.address() + used.sizeBytes() - dice.below(2), few);
            case 5 ->
                places.fitted(Math.max(used.address() - few + dice.below(2), used.address() & -Ram.VIEW_BYTES), few);
            default -> places.fitted(places.buffer(), dice.oneOf(few, 64, 256));
        };
    }

    private void happen(Event event) {
        Range range = aim();
        switch (event) {
            case STORE -> guest.store(range.address(), dice.bytes(range.sizeBytes()));
            case NEW_INDICES -> newIndices();
            case TRANSFER -> transfer(range);
            case DISPATCH -> dispatch(range);
            case BLIT ->
                guest.blit(
                        places.view(Format.R32_UINT), places.within(Places.everywhere()),
                        places.view(Format.R32_UINT), places.within(Places.everywhere()));
            case CLEAR -> (dice.percent(60) ? (Runnable) guest::clearColor : (Runnable) guest::clearDepth).run();
            case QUERY -> {
                guest.copyQuery(0, places.fitted(range.address(), Long.BYTES).address());
                guest.recorder.occlusionQuery(dice.percent(35) ? 0 : Recorder.NO_QUERY);
            }
            case SUBMIT -> guest.recorder.submit();
            case ACQUIRE -> guest.acquire(range);
            case HOST_READ_BARRIER -> guest.recorder.hostReadBarrier(range.address(), range.sizeBytes());
            case FINISH -> guest.finish();
            case SWITCH_BANK -> guest.switchBank();
        }
    }

    private void newIndices() {
        Source bound = guest.state.indices;
        long address = (bound.inline() == null ? bound.address() : places.indices()) + dice.oneOf(0, 4, 8, 20);
        byte[] indices = changes.indices(dice.oneOf(1, 12));
        if (dice.percent(70)) {
            guest.store(address, indices);
        } else {
            guest.upload(address, indices);
        }
    }

    private void transfer(Range range) {
        Range other = places.fitted(dice.percent(20) ? range.address() + 4 : places.buffer(), range.sizeBytes());
        switch (dice.below(4)) {
            case 0 -> guest.fill(range, dice.below(Integer.MAX_VALUE));
            case 1 -> guest.upload(range.address(), dice.bytes(range.sizeBytes()));
            case 2 -> guest.copy(other.address(), range);
            default -> guest.copy(range.address(), other);
        }
    }

    private void dispatch(Range range) {
        Shader drawing = guest.state.shader;
        guest.state.shader(dice.percent(65) ? Shader.COMPUTE : Shader.IMAGE_COMPUTE);
        guest.state.storage(dice.below(2), places.fitted(range.address() & -dice.oneOf(16, 16, 1), dice.oneOf(16, 64)));
        Command dispatched = guest.dispatch();
        if (dispatched != null) {
            noteRecent(dispatched);
        }
        guest.state.shader(drawing);
    }
}
