package dev.berth.eval.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;

import dev.berth.eval.FakeRuns;
import dev.berth.eval.FakeTasks;
import dev.berth.eval.agent.Limits;
import dev.berth.eval.agent.Step;
import dev.berth.eval.agent.Usage;
import dev.berth.eval.table.Table;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SummaryCountsTest {
  @Test
  void eachKindOfTroubleIsCountedOnceATrial() {
    Summary summary = Runner.of(FakeTasks.numbered(5), "a", env -> {
          String task = env.instruction();
          env.trace()
              .addTurn(Step.Turn.of("", task.equals("t3") ? Usage.unknown() : Usage.of(1, 1))
                  .withModel(task.equals("t4") ? "small" : "large")
                  .withTruncated(task.equals("t0")));
          if (task.equals("t1")) {
            throw new IllegalStateException();
          }
          for (int call = 0; task.equals("t2") && call < 2; call++) {
            var unused = env.tools().call("echo", Map.of("text", "a"));
          }
          return "yes";
        })
        .limits(Limits.defaults().withMaxToolCalls(1))
        .price(Price.perMillion(1, 1))
        .run()
        .summary();

    assertThat(summary.tasks()).isEqualTo(5);
    assertThat(summary.truncated()).isEqualTo(1);
    assertThat(summary.agentErrors()).isEqualTo(1);
    assertThat(summary.limitsReached()).containsOnly(entry("tool_calls", 1));
    assertThat(summary.servedBy()).containsOnly(entry("large", 4), entry("small", 1));
    assertThat(summary.isCostPartial()).isTrue();
  }

  @Test
  void aGroupsRowCountsFailuresAndShowsItsGaps() {
    Summary summary = FakeRuns.of(
            FakeRuns.graded(5, n -> Map.of("half", n < 4 ? "early" : "late")), "a", "11 ?0")
        .summary();

    Score early = summary.where(tags -> tags.get("half").equals("early"));
    Table table = Score.table("By half", "half", Map.of("early", early));

    assertThat(table.columns())
        .containsSubsequence("trials", "counted", "passed", "mean", "gaps as 0")
        .doesNotContain("baseline");
    assertThat(table.rows().get(0))
        .map(String::valueOf)
        .startsWith("early", "4", "3", "2")
        .endsWith("0.5");
  }

  @Test
  void twoAttemptsShowTheNoiseOfARerun() {
    // The means are 1 and 0.5, whose sample variance is 0.125.
    assertThat(FakeRuns.of("a", "11", "10").summary().attemptSd().orElseThrow())
        .isCloseTo(Math.sqrt(0.125), within(1e-12));
  }
}
