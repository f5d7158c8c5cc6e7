package io.ladle.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpoolTest {
  @ParameterizedTest
  @ValueSource(ints = {1000, 256 << 10, (256 << 10) + 1, 400_003})
  void returnsUnalignedRangesInAnyOrder(int size) throws IOException {
    Random random = new Random(size);
    byte[] content = new byte[size];
    random.nextBytes(content);
    try (Spool spool = Spool.of(new ByteArrayInputStream(content));
        ReadOnlyChannel channel = new ReadOnlyChannel(spool.size(), spool::open)) {
      assertThat(spool.open().readAllBytes()).isEqualTo(content);
      for (int i = 0; i < 30; i++) {
        int start = random.nextInt(size);
        int end = Math.min(size, start + 1 + random.nextInt(100_000));
        byte[] expected = Arrays.copyOfRange(content, start, end);
        assertThat(spool.open(start, end - start).readAllBytes()).isEqualTo(expected);
        ByteBuffer actual = ByteBuffer.allocate(end - start);
        assertThat(channel.position(start).read(actual)).isEqualTo(end - start);
        assertThat(actual.array()).isEqualTo(expected);
      }
      assertThat(channel.read(ByteBuffer.allocate(1), size)).isEqualTo(-1);
    }
  }
}
