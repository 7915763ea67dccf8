package dev.drawbridge.memory.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.memory.Backing;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class LeaseDiffTest {
    @Property(tries = 30, seed = "7")
    void equalsTheNaiveDiffOnDeepTrees(@ForAll Random random) {
        AddressSpace space = new AddressSpace(Duration.ZERO);
        Backing ram = Backing.of(new byte[16]);
        for (int round = 0; round < 15; round++) {
            Lease before = space.lease();
            for (int changes = random.nextInt(1 << random.nextInt(10)); changes > 0; changes--) {
                toggle(space, ram, random.nextInt(1000) * 16L);
            }
            assertDiffIsNaive(before, space.lease());
            assertDiffIsNaive(space.lease(), before);
        }
    }

    @Test
    void aRangeReplacedByAnEqualOneHasChanged() {
        AddressSpace space = new AddressSpace(Duration.ZERO);
        Backing ram = Backing.of(new byte[16]);
        space.map(32, ram);
        Lease before = space.lease();
        space.unmap(32, 16);
        space.map(32, ram);

        assertThat(spans(LeaseDiff.skippingShared(), before, space.lease())).containsExactly(32L, 48L);
    }

    @Test
    void oneChangeCostsStepsInProportionToTheTreesHeight() {
        int ranges = 1 << 15;
        AddressSpace space = new AddressSpace(Duration.ZERO);
        Backing ram = Backing.of(new byte[16]);
        for (int index = 0; index < ranges; index++) {
            space.map(index * 16L, ram);
        }
        Random random = new Random(8);
        for (int change = 0; change < 5000; change++) {
            Lease before = space.lease();
            toggle(space, ram, random.nextInt(ranges) * 16L);
            LeaseDiff diff = LeaseDiff.skippingShared();

            assertThat(spans(diff, before, space.lease())).hasSize(2);
            assertThat(diff.steps()).isLessThan(12 * 15);
        }
        assertThat(SpanTree.Node.height(space.lease().tree().root())).isLessThanOrEqualTo(21);
    }

    static void assertDiffIsNaive(Lease before, Lease after) {
        Set<Range> changed = new HashSet<>(before.ranges());
        for (Range range : after.ranges()) {
            if (!changed.remove(range)) {
                changed.add(range);
            }
        }
        List<Range> sorted = new ArrayList<>(changed);
        sorted.sort(Comparator.comparing(Range::address, Long::compareUnsigned));
        List<Long> expected = new ArrayList<>();
        for (Range range : sorted) {
            int last = expected.size() - 1;
            if (last < 0 || Long.compareUnsigned(expected.get(last), range.address()) < 0) {
                expected.addAll(List.of(range.address(), range.end()));
            } else if (Long.compareUnsigned(expected.get(last), range.end()) < 0) {
                expected.set(last, range.end());
            }
        }
        assertThat(spans(LeaseDiff.skippingShared(), before, after)).isEqualTo(expected);
        assertThat(spans(LeaseDiff.linear(), before, after)).isEqualTo(expected);
    }

    private static List<Long> spans(LeaseDiff diff, Lease before, Lease after) {
        List<Long> bounds = new ArrayList<>();
        diff.compare(before, after, (start, end) -> bounds.addAll(List.of(start, end)));
        return bounds;
    }

    private static void toggle(AddressSpace space, Backing ram, long address) {
        if (space.lease().find(address) == null) {
            space.map(address, ram);
        } else {
            space.unmap(address, 16);
        }
    }
}
