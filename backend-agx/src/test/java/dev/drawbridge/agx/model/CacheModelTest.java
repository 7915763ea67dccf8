package dev.drawbridge.agx.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Access;
import dev.drawbridge.Counter;
import dev.drawbridge.agx.Rig;
import dev.drawbridge.agx.codec.Chip;
import dev.drawbridge.memory.MappingKind;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The model finds what was published, in kind, when words in the emitted streams are overridden as they were there. */
class CacheModelTest {

    private static List<String> reportsWith(int replaced, int word, Consumer<Rig> program) {
        try (Rig rig = new Rig(Chip.G17P)) {
            rig.run.rewrite = emitted -> emitted == replaced ? word : emitted;
            rig.alias();
            program.accept(rig);
            assertThat(rig.finish(Counter.STALE_READS)).isEqualTo(rig.run.reports.size());
            assertThat(rig.run.barriers).contains(replaced);
            return rig.run.reports;
        }
    }

    private static Consumer<Rig> fillThenCopy(long writer, long reader) {
        return rig -> {
            rig.recorder.fill(writer, Rig.PAGE, 1);
            rig.recorder.barrier();
            rig.recorder.copy(reader, Rig.OTHER, Rig.PAGE);
        };
    }

    @ParameterizedTest
    @CsvSource({
        "0x60001560,true",
        "0x60001564,true",
        "0x60001568,true",
        "0x60001570,false",
        "0x6000157c,false",
        "0x600215fe,false"
    })
    void reproducesThePublishedTable(int word, boolean stale) {
        Consumer<Rig> cachedBefore = rig -> rig.dispatchOver(Rig.PLAIN, Rig.PAGE, Access.READ);
        Consumer<Rig> hostRead = rig -> {
            rig.dispatchOver(Rig.PLAIN, Rig.PAGE, Access.READ_WRITE);
            rig.recorder.hostReadBarrier(Rig.PLAIN, Rig.PAGE);
        };
        assertThat(List.of(
                        fillThenCopy(Rig.ALIAS, Rig.PLAIN),
                        fillThenCopy(Rig.PLAIN, Rig.ALIAS),
                        cachedBefore.andThen(fillThenCopy(Rig.ALIAS, Rig.PLAIN)),
                        hostRead))
                .allSatisfy(program ->
                        assertThat(reportsWith(Rig.MEMORY, word, program)).hasSize(stale ? 1 : 0));
    }

    @Test
    void namesTheReaderAndTheAddress() {
        assertThat(reportsWith(Rig.MEMORY, Rig.STRONG, fillThenCopy(Rig.ALIAS + 256, Rig.PLAIN)))
                .containsExactly("stale read at 0x100100 by copy 2");
    }

    @Test
    void aWeakBarrierOrdersButShowsNothing() {
        assertThat(reportsWith(Rig.STRONG, Rig.STRONG, fillThenCopy(Rig.PLAIN, Rig.PLAIN)))
                .isEmpty();
        assertThat(reportsWith(Rig.STRONG, Rig.WEAK, fillThenCopy(Rig.PLAIN, Rig.PLAIN)))
                .hasSize(1);
    }

    @Test
    void launchesWithNoOrderingBitsBetweenThemSwap() {
        Consumer<Rig> readThenWrite = rig -> {
            rig.dispatchOver(Rig.PLAIN, 4, Access.READ);
            rig.recorder.fill(Rig.PLAIN, 4, 1);
        };
        assertThat(reportsWith(Rig.WEAK, Rig.WEAK, readThenWrite)).isEmpty();
        assertThat(reportsWith(Rig.WEAK, 0x60000000, readThenWrite)).hasSize(1);
    }

    @Test
    void aLineIsWrittenBackWhole() {
        try (Rig rig = new Rig(Chip.G17P)) {
            rig.run.rewrite = word -> rig.run.barriers.size() == 1 ? Rig.STRONG : word;
            rig.alias();
            rig.recorder.fill(Rig.PLAIN, 4, 1);
            rig.recorder.fill(Rig.ALIAS + 64, 4, 2);
            rig.memory.acquire(Rig.PLAIN, 128);
            assertThat(rig.run.reports).isNotEmpty().allMatch(report -> report.contains("host read"));
        }
    }

    @Test
    void aCleanLineOutlivesItsMapping() {
        assertThat(reportsWith(Rig.MEMORY, Rig.STRONG, rig -> {
                    rig.dispatchOver(Rig.ALIAS, 4, Access.READ);
                    rig.memory.unmap(Rig.ALIAS, Rig.PAGE);
                    rig.memory.map(Rig.ALIAS, rig.other, 0, Rig.PAGE, MappingKind.FENCED);
                    rig.dispatchOver(Rig.ALIAS, 4, Access.READ);
                }))
                .hasSize(1);
    }

    @Test
    void aCleanLineStaysStaleAfterTheWriterIsEvicted() {
        Caches caches = new Caches(true);
        Touch reader = new Touch(0x1000, 0, 128);
        Touch writer = new Touch(0x2000, 0, 128);
        int staleAfterEviction = 0;
        for (int seed = 0; seed < 16; seed++) {
            Random random = new Random(new SplittableRandom(seed).nextLong());
            long version = seed + 1L;
            caches.open(reader, false);
            caches.open(writer, true).set(0, 128, version);
            caches.evict(random);
            boolean inMemory = caches.memory.anyMatch(0, 128, seen -> seen == version);
            staleAfterEviction +=
                    inMemory && caches.open(reader, false).anyMatch(0, 128, seen -> seen != version) ? 1 : 0;
            caches.flush(random);
        }
        assertThat(staleAfterEviction).isPositive();
    }
}
