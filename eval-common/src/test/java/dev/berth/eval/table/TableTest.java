package dev.berth.eval.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class TableTest {
  @Test
  void numbersAlignRightAndTextStaysText() {
    Table table = Table.of(
        "Title",
        List.of("name", "count", "mean"),
        List.of(List.of("a\u001b", 7, 0.5), Arrays.asList("b", 12, null)));

    assertThat(table).hasToString("""
        Title
          name     count    mean
          a\\u001b      7  0.5000
          b           12       -""");
  }
}
