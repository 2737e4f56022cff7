package dev.berth.userbench.internal.transcript;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimesTest {
  @ParameterizedTest
  @CsvSource(textBlock = """
      2026-03-14T15:09:26.535Z,  2026-03-14T15:09:26.535Z
      2026-03-14T15:09:26Z,      2026-03-14T15:09:26Z
      2026-03-14T15:09:26.5359,  2026-03-14T15:09:26.5359Z
      2026-03-14 15:09:26+02:00, 2026-03-14T13:09:26Z
      2026-03-14T15:09:26-0330,  2026-03-14T18:39:26Z
      2026-02-30T15:09:26.535Z,
      2026-03-14T15:09:2x.535Z,
      """)
  void readsIsoTimes(String written, Instant expected) {
    assertThat(Times.parse(written)).isEqualTo(expected);
  }
}
