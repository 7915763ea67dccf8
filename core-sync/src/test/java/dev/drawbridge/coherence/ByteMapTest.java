package dev.drawbridge.coherence;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class ByteMapTest {
    @Test
    void wholeWordsAreMovedAsTheirBytesWouldBe() {
        Random random = new Random(1);
        byte[] guest = new byte[200];
        random.nextBytes(guest);
        for (int round = 0; round < 2000; round++) {
            int[] sources = new int[8];
            for (int word = 0; word < sources.length; word += 4) {
                int first = random.nextInt(12);
                int mask = random.nextInt(4);
                for (int i = 0; i < 4; i++) {
                    sources[word + i] = first + (i ^ mask);
                }
            }
            sources[random.nextInt(8)] = random.nextBoolean() ? ByteMap.constant(round) : random.nextInt(12);
            int stride = random.nextInt(20);
            int start = random.nextInt(8);
            int end = start + random.nextInt(100);
            byte[] expected = new byte[5 * sources.length];
            for (int at = 0; at < expected.length; at++) {
                int source = sources[at % sources.length];
                int from = start + at / sources.length * stride + source;
                expected[at] = source < 0 ? (byte) round : from < end ? guest[from] : 0;
            }

            byte[] result = new byte[expected.length];
            random.nextBytes(result);
            new ByteMap(stride, sources).apply(guest, start, end, result, result.length);
            assertThat(result).isEqualTo(expected);
        }
    }
}
