package dev.drawbridge.memory.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.GuestMemory;
import dev.drawbridge.memory.HostBlock;
import dev.drawbridge.memory.MappingKind;
import dev.drawbridge.memory.Protection;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.state.Action;
import net.jqwik.api.state.ActionChain;
import org.junit.jupiter.api.Test;

class RegistryTest {
    private static final int SLOTS = 48;

    /** Straddles the sign bit, where a signed comparison would go wrong. */
    private static final long BASE = Long.MIN_VALUE - SLOTS / 2;

    private record Slot(int backing, int offset, Protection protection) {}

    /** An address space beside a table with one slot for each byte. */
    private static final class Machine {
        final AddressSpace space = new AddressSpace(Duration.ZERO);
        final List<HostMemory> backings = List.of(newBacking(), newBacking());
        final Slot[] slots = new Slot[SLOTS];
        final Set<Slot> forgotten = new HashSet<>();
        final List<Lease> history = new ArrayList<>(List.of(space.lease()));

        Machine() {
            space.attach(new FakeClient(space) {
                @Override
                public synchronized void forget(HostMemory backing, long start, long end) {
                    for (long at = start; at < end; at++) {
                        forgotten.add(new Slot(backings.indexOf(backing), (int) at, null));
                    }
                }
            });
        }

        void map(int at, int bytes, int backing, int offset) {
            Runnable call = () -> space.map(BASE + at, backings.get(backing), offset, bytes, MappingKind.FENCED);
            long aliasGeneration = space.aliasGeneration();
            Set<Slot> before = mappedBytes();
            if (succeedsIf(mappedIn(at, bytes) == 0, call)) {
                for (int index = 0; index < bytes; index++) {
                    slots[at + index] = new Slot(backing, offset + index, Protection.READ_WRITE);
                }
                if (mappedBytes().size() < before.size() + bytes) {
                    assertThat(space.aliasGeneration()).isGreaterThan(aliasGeneration);
                }
            }
        }

        void unmap(int at, int bytes) {
            Set<Slot> vacated = mappedBytes();
            forgotten.clear();
            if (succeedsIf(mappedIn(at, bytes) == bytes, () -> space.unmap(BASE + at, bytes))) {
                Arrays.fill(slots, at, at + bytes, null);
            }
            vacated.removeAll(mappedBytes());
            assertThat(forgotten).isEqualTo(vacated);
        }

        void protect(int at, int bytes, Protection protection) {
            if (succeedsIf(mappedIn(at, bytes) == bytes, () -> space.protect(BASE + at, bytes, protection))) {
                for (int index = at; index < at + bytes; index++) {
                    slots[index] = new Slot(slots[index].backing(), slots[index].offset(), protection);
                }
            }
        }

        void renew(int at, int bytes) {
            forgotten.clear();
            if (succeedsIf(mappedIn(at, bytes) == bytes, () -> space.renew(BASE + at, bytes))) {
                for (int index = 0; index < SLOTS; index++) {
                    if (slots[index] != null) {
                        boolean renewed = space.lease().find(BASE + index).serial()
                                == space.lease().generation();
                        assertThat(renewed).isEqualTo(forgotten.contains(backingByte(slots[index])));
                        assertThat(renewed || index < at || index >= at + bytes).isTrue();
                    }
                }
            }
        }

        void check() {
            Lease lease = space.lease();
            Slot[] actual = new Slot[SLOTS];
            for (int index = 0; index < SLOTS; index++) {
                Range range = lease.find(BASE + index);
                if (range != null) {
                    int offset = (int) range.offsetOf(BASE + index);
                    actual[index] = new Slot(backings.indexOf(range.backing()), offset, range.protection());
                }
            }
            assertThat(actual).isEqualTo(slots);
            assertThat(space.hasAliases()).isEqualTo(mappedBytes().size() < mappedIn(0, SLOTS));
            for (HostMemory backing : backings) {
                assertThat(backing.isMapped())
                        .isEqualTo(lease.ranges().stream().anyMatch(range -> backing.equals(range.backing())));
            }
            for (int back = 1; back <= history.size(); back *= 3) {
                LeaseDiffTest.assertDiffIsNaive(history.get(history.size() - back), lease);
            }
            history.add(lease);
        }

        private boolean succeedsIf(boolean valid, Runnable call) {
            Lease before = space.lease();
            if (valid) {
                call.run();
                assertThat(space.lease().generation()).isEqualTo(before.generation() + 1);
            } else {
                assertThatIllegalArgumentException().isThrownBy(call::run);
                assertThat(space.lease()).isSameAs(before);
            }
            return valid;
        }

        private long mappedIn(int at, int bytes) {
            return Arrays.stream(slots, at, at + bytes).filter(Objects::nonNull).count();
        }

        private Set<Slot> mappedBytes() {
            return new HashSet<>(Arrays.stream(slots)
                    .filter(Objects::nonNull)
                    .map(Machine::backingByte)
                    .toList());
        }

        private static Slot backingByte(Slot slot) {
            return new Slot(slot.backing(), slot.offset(), null);
        }

        private static HostMemory newBacking() {
            return (HostMemory) Backing.of(new byte[24]);
        }
    }

    @Property(tries = 80, seed = "6")
    void agreesWithATableOfBytes(@ForAll("changes") ActionChain<Machine> chain) {
        chain.withInvariant(Machine::check).run();
    }

    @Provide
    Arbitrary<ActionChain<Machine>> changes() {
        Action.Independent<Machine> change = () -> Combinators.combine(
                        Steps.upTo(6), Steps.upTo(SLOTS - 8), Steps.upTo(7), Steps.upTo(1), Steps.upTo(16))
                .as((choice, at, extra, backing, offset) -> switch (choice) {
                    // Often with offset and address in step, which the registry does not count.
                    case 0, 1, 2 ->
                        Steps.<Machine>step(
                                "map",
                                m -> m.map(at, extra + 1, backing, offset < 8 && at <= 16 ? at : offset),
                                at,
                                extra + 1,
                                backing,
                                offset);
                    case 3, 4 -> Steps.<Machine>step("unmap", m -> m.unmap(at, extra + 1), at, extra + 1);
                    case 5 ->
                        Steps.<Machine>step(
                                "protect",
                                m -> m.protect(
                                        at,
                                        extra + 1,
                                        List.of(Protection.values()).get(offset % 3)),
                                at,
                                extra + 1,
                                offset % 3);
                    default -> Steps.<Machine>step("renew", m -> m.renew(at, extra + 1), at, extra + 1);
                });
        return ActionChain.startWith(Machine::new).withAction(change).withMaxTransformations(100);
    }

    @Test
    void errorsNameTheRange() {
        GuestMemory memory = GuestMemory.create();
        Backing ram = Backing.of(new byte[0x100]);
        memory.map(0x1000, ram);

        assertRejected(() -> memory.map(0x10FF, ram), "[0x10ff, 0x11ff) overlaps mapping [0x1000, 0x1100)");
        assertRejected(() -> memory.map(-16, ram), "[0xfffffffffffffff0, 0xf0) wraps");
        assertRejected(() -> memory.map(-0x100, ram), "last address");
        assertRejected(() -> memory.map(0, ram, 0x80, 0x81, MappingKind.ORDERED), "[0x80, 0x101)");
        assertRejected(() -> memory.unmap(0x1000, 0x101), "[0x1000, 0x1101) is not mapped at 0x1100");
        assertRejected(() -> memory.unmap(0x1000, 0), "empty");
        assertRejected(() -> memory.acquire(0xFFF, 2), "not mapped at 0xfff");
        assertRejected(() -> memory.written(0x1000, -1), "negative");
        assertRejected(() -> memory.isGpuOwned(-1, 2), "wraps");
        assertRejected(() -> memory.allocate(1L << 31), "0x80000000");
    }

    @Test
    void aBackingIsInOneAddressSpaceAtATime() {
        GuestMemory first = GuestMemory.create();
        GuestMemory second = GuestMemory.create();
        Backing ram = Backing.of(new byte[16]);
        first.map(0, ram);

        assertRejected(() -> second.map(0, ram), "another GuestMemory");
        first.unmap(0, 16);
        second.map(0, ram);
    }

    @Test
    void theAliasGenerationRisesWhenBytesMoveButNotWhenTheyReturn() {
        AddressSpace space = new AddressSpace(Duration.ZERO);
        Backing ram = Backing.of(new byte[16]);
        space.map(0, ram);
        space.unmap(0, 16);
        space.map(0, ram);
        space.unmap(0, 16);
        assertThat(space.aliasGeneration()).isZero();

        space.map(0x100, ram);

        assertThat(space.aliasGeneration()).isOne();
        assertThat(space.hasAliases()).isFalse();
    }

    @Test
    void anAliasIsFoundAmongFlatMappingsAtBothEndsOfTheAddressSpace() {
        AddressSpace space = new AddressSpace(Duration.ZERO);
        Backing ram = Backing.of(new byte[32]);
        space.map(-16, ram, 0, 8, MappingKind.ORDERED);
        space.map(0, ram, 16, 8, MappingKind.ORDERED);
        space.map(0x100, ram, 8, 8, MappingKind.ORDERED);
        assertThat(space.hasAliases()).isFalse();

        space.map(0x200, ram, 20, 1, MappingKind.ORDERED);

        assertThat(space.hasAliases()).isTrue();
    }

    @Test
    void blocksAreZeroedAlignedAndApart() {
        AddressSpace space = new AddressSpace(Duration.ZERO);
        space.map(0x7F00_0000_0001_8000L, Backing.of(new byte[16]));
        HostBlock first = space.allocate(0x10000);
        HostBlock second = space.allocate(3);

        assertThat(first.address()).isEqualTo(0x7F00_0000_0002_0000L);
        assertThat(second.address() % 0x10000).isZero();
        assertThat(space.lease().find(first.address() + first.sizeBytes())).isNull();
        assertThat(space.lease().find(second.address()).bytes()).isEqualTo(3);
        assertThat(second.bytes()).isEqualTo(ByteBuffer.allocate(3));
        assertThat(second.bytes().order()).isEqualTo(ByteOrder.LITTLE_ENDIAN);
    }

    private static void assertRejected(Runnable call, String text) {
        assertThatIllegalArgumentException().isThrownBy(call::run).withMessageContaining(text);
    }
}
