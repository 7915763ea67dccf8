package dev.drawbridge.memory.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.MappingKind;
import dev.drawbridge.memory.Protection;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ImportTableTest {
    private static final long PAGE = 4096;
    private static final long WINDOW = 32 * PAGE;
    private static final long GUEST = 16 * WINDOW;

    private final AddressSpace space = new AddressSpace(Duration.ZERO);
    private final HostMemory ram = FakeImporter.imaginaryMemory(1L << 32, 64 * WINDOW);
    private final FakeImporter driver = new FakeImporter();
    private ImportTable<FakeImporter.Handle> table = new ImportTable<>(driver, WINDOW, 64 * WINDOW, true);

    @AfterEach
    void closingDestroysEverything() {
        table.close();
        assertThat(driver.undestroyed).isEmpty();
    }

    @Test
    void continuingRangesAreOneImportCutAtTheWindow() {
        map(0, 4);
        map(4, 60);

        HostImport<FakeImporter.Handle> first = use(1, 1);

        assertPages(first, 0, 32);
        assertThat(use(20, 1)).isSameAs(first);
        assertPages(use(40, 1), 32, 64);
    }

    @Test
    void aRunStopsWhereTheHostMemoryOrTheRightsChange() {
        map(0, 6);
        space.protect(GUEST, 2 * PAGE, Protection.READ);
        space.map(GUEST + 6 * PAGE, ram, 7 * PAGE, PAGE, MappingKind.FENCED);

        assertPages(use(3, 1), 2, 6);
        assertThat(use(0, 1).handle().writable()).isFalse();
        assertThat(table.use(GUEST + 5 * PAGE, 2 * PAGE, 1)).isNull();
    }

    @Test
    void onlyFencedReadableNativeMemoryIsImported() {
        space.map(GUEST, ram, 0, PAGE, MappingKind.ORDERED);
        space.map(GUEST + PAGE, Backing.of(new byte[4096]), 0, PAGE, MappingKind.FENCED);
        map(2, 1);
        space.protect(GUEST + 2 * PAGE, PAGE, Protection.NONE);

        for (int page = 0; page < 4; page++) {
            assertThat(use(page, 1)).isNull();
        }
        assertThat(driver.attempts).isZero();
    }

    @Test
    void anImportIsNeverRoundedOutward() {
        driver.alignmentBytes = 16 * PAGE;
        table = new ImportTable<>(driver, 2 * WINDOW, 64 * WINDOW, true);
        map(1, 3);
        map(8, 30);

        assertThat(use(1, 1)).isNull();
        assertThat(use(15, 1)).isNull();
        assertPages(use(16, 1), 16, 32);
        assertThat(use(32, 1)).isNull();
    }

    @Test
    void anImportWhoseWindowGainedAContinuingRangeIsRetired() {
        map(0, 2);
        map(32, 2);
        HostImport<FakeImporter.Handle> grown = use(0, 1);
        HostImport<FakeImporter.Handle> elsewhere = use(32, 1);
        map(100, 1);
        table.refresh(space.lease());
        long checks = table.importChecks();

        map(2, 2);
        map(10, 2);
        map(40, 2);
        table.refresh(space.lease());
        table.refresh(space.lease());

        assertThat(grown.isLive()).isFalse();
        assertThat(elsewhere.isLive()).isTrue();
        assertThat(table.importChecks() - checks).isOne();
        assertThat(table.refreshes()).isEqualTo(3);
    }

    @Test
    void newImportsAreCheckedOnceAndAllAfterANewBudgetOrWindow() {
        map(0, 96);
        use(0, 1);
        use(32, 1);

        assertThat(checksAfter(() -> map(200, 1))).isEqualTo(2);
        assertThat(checksAfter(() -> map(202, 1))).isZero();
        assertThat(checksAfter(() -> table.setBudgetBytes(8 * WINDOW))).isEqualTo(2);
        assertThat(checksAfter(() -> table.setWindowBytes(0))).isEqualTo(2);
        assertPages(use(0, 1), 0, 96);
        assertThat(checksAfter(() -> map(204, 1))).isOne();
        assertThat(checksAfter(() -> map(206, 1))).isOne();
    }

    @Test
    void aCutSparesTheImportsInOtherWindowsOfTheSameRange() {
        map(0, 96);
        HostImport<FakeImporter.Handle> far = use(0, 1);
        HostImport<FakeImporter.Handle> near = use(64, 1);

        space.renew(GUEST + 70 * PAGE, PAGE);
        table.refresh(space.lease());

        assertThat(far.isLive()).isTrue();
        assertThat(near.isLive()).isFalse();
    }

    @Test
    void accessesAcrossWindowEdgesSettleDown() {
        map(0, 32 * 20);
        table.refresh(space.lease());
        long[] madeBy = new long[3];
        for (int frame = 0; frame < madeBy.length; frame++) {
            for (int edge = 1; edge < 20; edge++) {
                table.use(GUEST + edge * WINDOW - 8, 16, frame + 1);
            }
            table.reap(frame + 1);
            madeBy[frame] = table.importsMade();
        }

        assertThat(table.use(GUEST + WINDOW - 8, 16, 4)).isNotNull();
        assertThat(madeBy[2]).isEqualTo(madeBy[1]);
    }

    @Test
    void aRetiredImportLivesUntilItsLastUseCompletes() {
        map(0, 2);
        HostImport<FakeImporter.Handle> used = use(0, 3);

        assertThat(table.retireOverlapping(GUEST + 2 * PAGE, PAGE)).isZero();
        assertThat(table.retireOverlapping(GUEST + PAGE, 1)).isEqualTo(3);
        used.pin(4);
        table.reap(3);
        assertThat(table.retireOverlapping(GUEST, 1)).isEqualTo(4);
        assertThat(driver.undestroyed).containsExactly(used.handle());
        table.reap(4);
        assertThat(driver.undestroyed).isEmpty();
    }

    @Test
    void evictionTakesTheLeastRecentlyUsedAndSparesWhatIsInUse() {
        table.setBudgetBytes(2 * WINDOW);
        map(0, 96);
        HostImport<FakeImporter.Handle> first = use(0, 1);
        HostImport<FakeImporter.Handle> second = use(32, 1);
        use(0, 2);

        assertThat(use(64, 2)).isNull();
        assertThat(use(65, 2)).isNull();
        assertThat(table.importRefusals()).isOne();
        table.reap(2);
        assertThat(use(64, 3)).isNotNull();

        assertThat(first.isLive()).isTrue();
        assertThat(driver.undestroyed).doesNotContain(second.handle());
        assertThat(table.importEvictions()).isOne();
    }

    @Test
    void aRunOverTheBudgetFallsToItsRangeAndARefusalSparesSmallerSpans() {
        table.setBudgetBytes(4 * PAGE);
        map(0, 2);
        map(2, 8);
        table.refresh(space.lease());

        assertThat(table.use(GUEST, 10 * PAGE, 1)).isNull();
        assertPages(use(0, 1), 0, 2);
    }

    @Test
    void memoryOfTheWrongKindIsNotRetriedAndKeepsTheBudget() {
        driver.wrongKind = handle -> handle.offset() == 0;
        map(0, 2);
        map(2, 2);

        assertThat(use(0, 1)).isNull();
        assertPages(use(2, 1), 2, 4);
        int attempts = driver.attempts;
        map(10, 1);
        table.reap(1);
        assertThat(use(1, 2)).isNull();

        assertThat(driver.attempts).isEqualTo(attempts);
        assertThat(table.importFailures()).isEqualTo(2);
        assertThat(table.budgetBytes()).isEqualTo(64 * WINDOW);

        driver.wrongKind = handle -> false;
        space.renew(GUEST, 2 * PAGE);
        assertPages(use(0, 2), 0, 4);
    }

    @Test
    void aDeviceOutOfMemoryLowersTheBudget() {
        driver.deviceBytes = WINDOW + PAGE;
        map(0, 64);
        use(0, 1);

        assertThat(use(32, 1)).isNull();
        assertThat(use(32, 1)).isNull();

        assertThat(driver.attempts).isEqualTo(2);
        assertThat(table.budgetBytes()).isEqualTo(WINDOW);
        table.reap(1);
        assertThat(use(32, 2)).isNotNull();
    }

    @Test
    void theLastWindowOfTheAddressSpaceWorks() {
        space.map(-2 * PAGE, ram, 0, 2 * PAGE - 1, MappingKind.FENCED);
        table.refresh(space.lease());

        assertThat(table.use(-2 * PAGE, 4, 1).bytes()).isEqualTo(PAGE);
        assertThat(table.use(-8, 4, 1)).isNull();
    }

    private void map(long page, long pages) {
        space.map(GUEST + page * PAGE, ram, page * PAGE, pages * PAGE, MappingKind.FENCED);
    }

    private HostImport<FakeImporter.Handle> use(long page, long ticket) {
        table.refresh(space.lease());
        return table.use(GUEST + page * PAGE + 16, 64, ticket);
    }

    private long checksAfter(Runnable change) {
        long before = table.importChecks();
        change.run();
        table.refresh(space.lease());
        return table.importChecks() - before;
    }

    private static void assertPages(HostImport<FakeImporter.Handle> made, long start, long end) {
        assertThat(made).isNotNull();
        assertThat(made.address()).isEqualTo(GUEST + start * PAGE);
        assertThat(made.end()).isEqualTo(GUEST + end * PAGE);
        assertThat(made.handle().offset()).isEqualTo(start * PAGE);
    }
}
