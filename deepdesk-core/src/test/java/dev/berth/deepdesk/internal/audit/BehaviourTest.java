package dev.berth.deepdesk.internal.audit;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.berth.deepdesk.internal.sheet.Values;
import java.util.List;
import org.apache.poi.ss.formula.eval.NumberEval;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BehaviourTest {
  /**
   * Each sample is a probe's kind and name, what the cell gave, and what its original gave. The
   * first is the workbook as submitted.
   */
  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      whatever the schedule holds | NEAR a 5 5; FAR b 5 9; MODEL c 6 6
      whatever the schedule holds | NEAR a 5 5; FAR b 5 5; MODEL c 5 6
      not frozen                  | NEAR a 5 5; FAR b 5 5; MODEL c 7 6
      with b, where               | NEAR a 0 0; NEAR b 0 9; FAR c 3 3; MODEL d 1 2
      not frozen                  | NEAR a 0 0; NEAR b 0 9; FAR c 4 3
      not frozen                  | NEAR a 0 0; NEAR b 0 9; NEAR b 3 3
      not frozen                  | NEAR a 0 0; NEAR b 0 1; FAR c 3 3
      not frozen                  | NEAR a 0 0; FAR b 0 9; FAR c 3 3
      from 5 to 9                 | NEAR a 7 5; VOLUMES b 7 9; FAR c 3 3
      from 1000 to 1020           | NEAR a 1004 1000; VOLUMES b 1004 1020; FAR c 4 3
      not frozen                  | NEAR a 1005 1000; VOLUMES b 1005 1020; FAR c 4 3
      not frozen                  | NEAR a 1000 1000; NEAR b 1000 0; FAR c 4 3
      with c, where               | NEAR a 5 5; FAR b 3 3; MODEL c 5 9
      not frozen                  | NEAR a 5 5; FAR b 3 3; MODEL c 5 9; MODEL d 1 2
      """)
  void aCellThatFailsIsFrozenOnlyIfItStaysPut(String verdict, String samples) {
    Behaviour behaviour = new Behaviour();
    for (String sample : Splitter.on("; ").split(samples)) {
      List<String> parts = Splitter.on(' ').splitToList(sample);
      behaviour.add(
          new Probe(Probe.Kind.valueOf(parts.get(0)), parts.get(1), List.of()),
          new NumberEval(Double.parseDouble(parts.get(2))),
          new NumberEval(Double.parseDouble(parts.get(3))));
    }

    assertThat(behaviour.firstFailure())
        .hasValueSatisfying(failed ->
            assertThat(Values.text(failed.found())).isNotEqualTo(Values.text(failed.expected())));
    assertThat(behaviour.frozen().orElse("not frozen")).contains(verdict);
  }
}
