package dev.drawbridge.memory.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.memory.MappingKind;
import dev.drawbridge.memory.Protection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.state.Action;
import net.jqwik.api.state.ActionChain;
import net.jqwik.api.state.Transformer;

/**
 * The incremental refresh against the full walk. They could be allowed one difference: an import that might be larger,
 * now that a refusal has lapsed, lies in a window that did not change. Here both keep it, so none is allowed.
 */
class ImportRefreshTest {
    private static final int UNIT = 2048;
    private static final int UNITS = 64;
    private static final long BASE = Long.MIN_VALUE - UNITS / 2 * UNIT;

    /** A table, its driver, and the ticket under which each import was last handed out. */
    private static final class Side {
        final FakeImporter driver = new FakeImporter();
        final Map<FakeImporter.Handle, Long> uses = new HashMap<>();
        final ImportTable<FakeImporter.Handle> table;

        Side(boolean incremental) {
            driver.maxBytes = 32L * UNIT;
            driver.deviceBytes = 44L * UNIT;
            driver.wrongKind = handle -> handle.offset() <= 20 * UNIT && 20 * UNIT < handle.offset() + handle.bytes();
            table = new ImportTable<>(driver, 16L * UNIT, 64L * UNIT, incremental);
        }

        List<HostImport<FakeImporter.Handle>> live() {
            List<HostImport<FakeImporter.Handle>> live = new ArrayList<>();
            table.liveTree().forEach(live::add);
            return live;
        }

        List<Object> summary() {
            return List.of(
                    live().stream().map(made -> made + " " + made.handle()).toList(),
                    driver.undestroyed,
                    List.of(table.importsMade(), table.importFailures(), table.importRefusals()),
                    List.of(table.importEvictions(), table.liveImports(), table.budgetBytes()));
        }
    }

    private static final class Machine {
        final AddressSpace space = new AddressSpace(Duration.ZERO);
        final List<HostMemory> backings = List.of(
                FakeImporter.imaginaryMemory(1L << 32, 2L * UNITS * UNIT),
                FakeImporter.imaginaryMemory((1L << 33) + UNIT, 2L * UNITS * UNIT));
        final List<Side> sides = List.of(new Side(true), new Side(false));

        /** For each import, the generation of the lease that it was made in. */
        final Map<FakeImporter.Handle, Long> madeIn = new HashMap<>();

        long ticket = 1;
        long completed;

        /** Maps at most {@code units} from the first free unit on; mostly so that it continues its neighbours. */
        void map(int unit, int units, int variant) {
            int start = unit + runLength(unit, UNITS, true);
            int count = runLength(start, units, false);
            if (count > 0) {
                long offset = (start + (variant == 0 ? 2L : 0)) * UNIT;
                MappingKind kind = variant == 1 ? MappingKind.ORDERED : MappingKind.FENCED;
                space.map(address(start), backings.get(variant == 2 ? 1 : 0), offset, (long) count * UNIT, kind);
            }
        }

        void change(int unit, int units, int variant) {
            long bytes = (long) runLength(unit, units, true) * UNIT;
            if (bytes == 0) {
                return;
            }
            switch (variant) {
                case 0 -> space.protect(address(unit), bytes, Protection.NONE);
                case 1 -> space.protect(address(unit), bytes, Protection.READ);
                case 2 -> space.protect(address(unit), bytes, Protection.READ_WRITE);
                case 3, 4 -> space.renew(address(unit), bytes);
                default -> space.unmap(address(unit), bytes);
            }
        }

        void use(int unit, int bytes) {
            for (Side side : sides) {
                long checks = side.table.importChecks();
                long live = side.table.liveImports();
                side.table.refresh(space.lease());
                assertThat(side.table.importChecks() - checks).isLessThanOrEqualTo(live);
                long made = side.table.importsMade();
                HostImport<FakeImporter.Handle> found = side.table.use(address(unit) + 8, bytes, ticket);
                if (found != null) {
                    assertThat(address(unit) + 8 - found.address()).isBetween(0L, found.bytes() - bytes);
                    side.uses.put(found.handle(), ticket);
                    madeIn.putIfAbsent(found.handle(), space.lease().generation());
                }
                if (side.table.importsMade() > made) {
                    assertThat(side.driver.residentBytes()).isLessThanOrEqualTo(side.table.budgetBytes());
                }
                assertImportsShowTheLease(side);
            }
        }

        void submit(int inFlight) {
            completed = Math.max(completed, ticket++ - inFlight);
            sides.forEach(side -> side.table.reap(completed));
        }

        void configure(int variant, int units) {
            for (Side side : sides) {
                if (variant < 5) {
                    side.table.setWindowBytes(variant == 0 ? 0 : (2L * UNIT) << variant);
                } else {
                    side.table.setBudgetBytes((long) units * UNIT);
                }
            }
        }

        void check() {
            assertThat(sides.get(0).summary()).isEqualTo(sides.get(1).summary());
            Side side = sides.get(0);
            side.uses.forEach(
                    (handle, lastUse) -> assertThat(lastUse <= completed || side.driver.undestroyed.contains(handle))
                            .as("%s is kept while in use", handle)
                            .isTrue());
        }

        private void assertImportsShowTheLease(Side side) {
            long previousEnd = BASE;
            for (HostImport<FakeImporter.Handle> made : side.live()) {
                assertThat(made.address() - previousEnd).isNotNegative();
                previousEnd = made.end();
                for (long done = 0; done < made.bytes(); done += UNIT) {
                    Range range = space.lease().find(made.address() + done);
                    assertThat(range != null
                                    && range.fenced()
                                    && range.readable()
                                    && range.serial() <= madeIn.get(made.handle())
                                    && range.writable() == made.handle().writable()
                                    && range.backing().id() == made.handle().backingId()
                                    && range.offsetOf(made.address())
                                            == made.handle().offset())
                            .as("%s shows %s", made, range)
                            .isTrue();
                }
            }
        }

        private int runLength(int unit, int limit, boolean mapped) {
            int count = 0;
            while (count < limit
                    && unit + count < UNITS
                    && (space.lease().find(address(unit + count)) != null) == mapped) {
                count++;
            }
            return count;
        }

        private static long address(int unit) {
            return BASE + (long) unit * UNIT;
        }
    }

    @Property(tries = 150, seed = "9")
    void agreesWithTheFullWalk(@ForAll("steps") ActionChain<Machine> chain) {
        Machine machine = chain.withInvariant(Machine::check).run();
        for (Side side : machine.sides) {
            side.table.close();
            assertThat(side.driver.undestroyed).isEmpty();
        }
    }

    @Provide
    Arbitrary<ActionChain<Machine>> steps() {
        Action.Independent<Machine> any =
                () -> Combinators.combine(Steps.upTo(24), Steps.upTo(UNITS - 1), Steps.upTo(9), Steps.upTo(9))
                        .as(ImportRefreshTest::step);
        return ActionChain.startWith(Machine::new).withAction(any).withMaxTransformations(150);
    }

    private static Transformer<Machine> step(int choice, int unit, int size, int variant) {
        if (choice < 5) {
            return Steps.step("map", machine -> machine.map(unit, size + 1, variant), unit, size + 1, variant);
        }
        if (choice < 9) {
            return Steps.step("change", machine -> machine.change(unit, size + 1, variant), unit, size + 1, variant);
        }
        if (choice < 22) {
            int bytes = variant < 7 ? 64 : (size + 1) * UNIT;
            return Steps.step("use", machine -> machine.use(unit, bytes), unit, bytes);
        }
        if (choice < 24) {
            return Steps.step("submit", machine -> machine.submit(size % 3), size % 3);
        }
        return Steps.step("configure", machine -> machine.configure(variant, unit), variant, unit);
    }
}
