package io.ladle.formats;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.formats.columnar.Times;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DaysTest {
  @Test
  void daysThatShareASlotStayApart() {
    for (long day : new long[] {7, 7 + 4096, 7 - 4096, 7, 7, 7 + (1L << 32), 0}) {
      assertThat(Days.of(day)).isEqualTo(LocalDate.ofEpochDay(day));
    }
  }

  @Test
  void wallClocksAgreeWithTheJdk() {
    new Random(1)
        .longs(10_000, -100_000_000_000L, 100_000_000_000L)
        .forEach(second ->
            assertThat(Times.wallClock(second, 5))
                .isEqualTo(LocalDateTime.ofEpochSecond(second, 5, ZoneOffset.UTC)));
  }
}
