package dev.berth.cli.running;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LivePagesTest {
  @ParameterizedTest
  @CsvSource({
    // The first page of a slow run, and of one that does thousands of trials a second.
    "5, 0, 10, true",
    "5, 0, 15000, false",
    "100, 0, 15000, true",
    // A page that took longer than expected puts off the next.
    "100, 10, 10, false",
    "201, 10, 10, true"
  })
  void pagesTakeAtMostATwentiethOfTheRun(int running, int writing, int trials, boolean written) {
    assertThat(
            LivePages.canAfford(Duration.ofSeconds(running), Duration.ofSeconds(writing), trials))
        .isEqualTo(written);
  }
}
