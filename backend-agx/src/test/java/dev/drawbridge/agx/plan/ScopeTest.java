package dev.drawbridge.agx.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Access;
import dev.drawbridge.Compare;
import dev.drawbridge.Counter;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.Format;
import dev.drawbridge.IndexType;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Recorder;
import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.agx.Rig;
import dev.drawbridge.agx.codec.Chip;
import dev.drawbridge.memory.MappingKind;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Which flushes get memory scope. */
class ScopeTest {
    private static final Options GATE = Options.DEFAULTS.with(Option.PRECISE_ALIAS_SCOPE, false);

    private static List<Integer> barriersOf(Chip chip, Options options, Consumer<Rig> program) {
        try (Rig rig = new Rig(chip, options)) {
            program.accept(rig);
            assertThat(rig.finish(Counter.STALE_READS)).isZero();
            return rig.run.barriers;
        }
    }

    private static long scoped(Options options, Consumer<Rig> program) {
        return Collections.frequency(barriersOf(Chip.G17P, options, program), Rig.MEMORY);
    }

    private static long scopedWithAlias(Consumer<Rig> program) {
        return scoped(Options.DEFAULTS, ((Consumer<Rig>) Rig::alias).andThen(program));
    }

    private static void pairs(Rig rig) {
        for (int i = 0; i < 64; i++) {
            rig.dispatchOver(Rig.OTHER, Rig.PAGE, Access.READ_WRITE);
            rig.recorder.barrier();
        }
    }

    @Test
    void anUnrelatedAliasCostsNothingWhereTheGateCostsEveryBarrier() {
        Consumer<Rig> withAlias = ((Consumer<Rig>) Rig::alias).andThen(ScopeTest::pairs);
        assertThat(scoped(Options.DEFAULTS, withAlias)).isZero();
        assertThat(scoped(GATE, withAlias)).isEqualTo(64);
        assertThat(scoped(GATE, ScopeTest::pairs)).isZero();
    }

    @Test
    void theGateIsReadAtSubmit() {
        assertThat(scoped(GATE, ((Consumer<Rig>) ScopeTest::pairs).andThen(Rig::alias)))
                .isEqualTo(64);
    }

    /** G16G has G17P's layouts and words, and no memory scope. */
    @Test
    void withNoAliasAndNoHostReadTheBytesAreThoseWithoutTheFeature() {
        assertThat(bytesOf(Chip.G17P, Options.DEFAULTS, false))
                .isEqualTo(bytesOf(Chip.G16G, Options.DEFAULTS, false))
                .isEqualTo(bytesOf(Chip.G17P, GATE, false));
    }

    @ParameterizedTest
    @EnumSource(value = Chip.class, names = "G17P", mode = EnumSource.Mode.EXCLUDE)
    void otherChipsAreUnchangedByAliases(Chip chip) {
        assertThat(bytesOf(chip, GATE, true))
                .isEqualTo(bytesOf(chip, Options.DEFAULTS, true))
                .isEqualTo(bytesOf(chip, GATE, false));
    }

    private static List<ByteBuffer> bytesOf(Chip chip, Options options, boolean aliased) {
        try (Rig rig = new Rig(chip, options)) {
            if (aliased) {
                rig.alias();
            }
            long reader = aliased ? Rig.ALIAS : Rig.PLAIN;
            pairs(rig);
            rig.recorder.fill(Rig.PLAIN, 100, 1);
            rig.recorder.endCommandBuffer();
            rig.recorder.copy(reader, Rig.OTHER, 200);
            rig.recorder.timestamp(0);
            rig.drawTextured(Rig.OTHER, reader);
            rig.recorder.region(0, Rig.OTHER, Rig.PAGE);
            rig.dispatch();
            rig.recorder.barrier();
            assertThat(rig.finish(Counter.STALE_READS)).isZero();
            return rig.run.bytes();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "g13g,600fffff,600fffff",
        "g13x,600fffff,600fffff",
        "g14g,600fffff,600fffff",
        "g14x,600fffff,600fffff",
        "g15,600215fe,600215fe",
        "g16g,60001560,60001560",
        "g17p,60001560,6000157c",
        "m5,6000157c,6000157c"
    })
    void eachChipHasItsWordsForADependencyAndAHostRead(String chip, String dependency, String hostRead) {
        List<Integer> barriers = barriersOf(Chip.named(chip), Options.DEFAULTS, rig -> {
            rig.recorder.fill(Rig.PLAIN, 4, 1);
            rig.recorder.copy(Rig.PLAIN, Rig.OTHER, 4);
            rig.memory.acquire(Rig.OTHER, 4);
        });
        assertThat(barriers).map(Integer::toHexString).containsExactly(dependency, hostRead);
    }

    @Test
    void oneFlushServesAllHostReadsOfABatchAndBytesAlreadyInMemoryNeedNone() {
        assertThat(scoped(Options.DEFAULTS, rig -> {
                    for (int page = 0; page < 4; page++) {
                        rig.recorder.fill(Rig.PLAIN + (long) page * Rig.PAGE, Rig.PAGE, 1);
                        rig.recorder.hostReadBarrier(Rig.PLAIN + (long) page * Rig.PAGE, 4);
                    }
                    rig.recorder.submit();
                    rig.memory.acquire(Rig.PLAIN, Rig.POOL_BYTES);
                }))
                .isOne();
    }

    @ParameterizedTest
    @CsvSource({"0,1", "64,1", "127,1", "128,0"})
    void writesCrossByTheLine(int offset, int flushes) {
        assertThat(scopedWithAlias(rig -> {
                    rig.recorder.fill(Rig.PLAIN, 1, 1);
                    rig.recorder.fill(Rig.ALIAS + offset, 1, 2);
                }))
                .isEqualTo(flushes);
    }

    @Test
    void aWriteAfterAReadNeedsNoScopeUntilTheOldLineIsReadAgain() {
        Consumer<Rig> readThenWrite = rig -> {
            rig.dispatchOver(Rig.ALIAS, 4, Access.READ);
            rig.recorder.fill(Rig.PLAIN, 4, 1);
        };
        assertThat(scopedWithAlias(readThenWrite)).isZero();
        assertThat(scopedWithAlias(readThenWrite.andThen(rig -> rig.dispatchOver(Rig.ALIAS, 4, Access.READ))))
                .isOne();
    }

    @Test
    void everyKindOfBindingIsTracked() {
        Surface result = Rig.page(Rig.OTHER);
        List<Consumer<Recorder>> readers = List.of(
                it -> it.uniforms(3, Rig.ALIAS, 16),
                it -> it.storage(2, Rig.ALIAS, 16, Access.READ),
                it -> it.texture(9, Rig.page(Rig.ALIAS), Sampler.NEAREST),
                it -> it.colorTarget(5, Rig.page(Rig.ALIAS)),
                it -> it.indices(IndexType.UINT16, Rig.ALIAS),
                it -> {
                    it.depthTarget(Surface.of(Rig.ALIAS, Format.D32_FLOAT, 16, 16));
                    it.depthStencil(DepthStencil.depth(Compare.LESS, false));
                },
                it -> {
                    it.vertexLayout(VertexLayout.of(VertexFormat.FLOAT32_2));
                    it.vertices(0, Rig.ALIAS, 8);
                });
        assertThat(readers)
                .allSatisfy(reader -> assertThat(scopedWithAlias(rig -> {
                            rig.recorder.fill(Rig.PLAIN, 4, 1);
                            rig.recorder.indices(IndexType.UINT16, ByteBuffer.allocate(6));
                            reader.accept(rig.recorder);
                            rig.drawIndexed(result);
                        }))
                        .isOne());
    }

    @Test
    void anUnmapFlushesDirtyLinesAtOnceAndCleanOnesWhenTheAddressIsReused() {
        Consumer<Rig> unmap = rig -> rig.memory.unmap(Rig.ALIAS, Rig.POOL_BYTES);
        Consumer<Rig> read = rig -> rig.dispatchOver(Rig.ALIAS, 4, Access.READ);
        Consumer<Rig> write = rig -> rig.recorder.fill(Rig.ALIAS, 4, 1);
        Consumer<Rig> remap = rig -> rig.memory.map(Rig.ALIAS, rig.other, 0, Rig.PAGE, MappingKind.FENCED);
        assertThat(scopedWithAlias(write.andThen(unmap))).isOne();
        assertThat(scopedWithAlias(read.andThen(unmap).andThen(remap))).isZero();
        assertThat(scopedWithAlias(read.andThen(unmap).andThen(remap).andThen(read)))
                .isOne();
    }

    @Test
    void aLineOfAMappingThatIsNotAlignedLiesUnderTwoLinesOfAddresses() {
        assertThat(scoped(Options.DEFAULTS, rig -> {
                    rig.memory.map(Rig.ALIAS, rig.pool, 64, Rig.PAGE, MappingKind.FENCED);
                    rig.dispatchOver(Rig.ALIAS + 100, 4, Access.READ);
                    rig.memory.unmap(Rig.ALIAS, Rig.PAGE);
                    rig.memory.map(Rig.ALIAS, rig.other, 0, Rig.PAGE, MappingKind.FENCED);
                    rig.dispatchOver(Rig.ALIAS + 128, 4, Access.READ);
                }))
                .isOne();
    }

    @Test
    void linesBelongToTheMemoryAndNotToTheMappingThatIsUsedFirst() {
        assertThat(scoped(Options.DEFAULTS, rig -> {
                    rig.memory.map(Rig.ALIAS, rig.pool, 64, Rig.PAGE, MappingKind.FENCED);
                    rig.recorder.fill(Rig.ALIAS, 4, 1);
                    rig.recorder.fill(Rig.PLAIN, 4, 2);
                }))
                .isOne();
    }

    @Test
    void aBarrierBesideAnUnlistedAccessIsHonouredAndGated() {
        Consumer<Rig> launch = rig -> rig.recorder.fill(Rig.PLAIN, 4, 1);
        Consumer<Rig> draw = rig -> rig.draw(Rig.page(Rig.PLAIN));
        Consumer<Rig> barrier = rig -> rig.recorder.barrier();
        Consumer<Rig> region = rig -> rig.recorder.region(0, Rig.OTHER, Rig.PAGE);
        Consumer<Rig> unlisted = region.andThen(Rig::dispatch);
        assertThat(List.of(
                        launch.andThen(barrier).andThen(unlisted),
                        draw.andThen(barrier).andThen(unlisted),
                        unlisted.andThen(barrier),
                        region.andThen(draw).andThen(barrier)))
                .allSatisfy(program -> {
                    assertThat(barriersOf(Chip.G17P, Options.DEFAULTS, program))
                            .containsOnlyOnce(Rig.STRONG)
                            .doesNotContain(Rig.MEMORY);
                    assertThat(scopedWithAlias(program)).isOne();
                });
        assertThat(scopedWithAlias(launch.andThen(unlisted))).isZero();
    }

    @Test
    void aRegionThatHoldsBothAddressesLeavesNeitherSafe() {
        long mirror = Rig.PLAIN + Rig.POOL_BYTES;
        assertThat(scoped(Options.DEFAULTS, rig -> {
                    rig.memory.map(mirror, rig.pool, 0, Rig.POOL_BYTES, MappingKind.FENCED);
                    rig.recorder.region(0, Rig.PLAIN, 2 * Rig.POOL_BYTES);
                    rig.dispatch();
                    rig.dispatchOver(mirror, 4, Access.READ);
                }))
                .isOne();
    }
}
