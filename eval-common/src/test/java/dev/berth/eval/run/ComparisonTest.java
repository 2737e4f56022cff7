package dev.berth.eval.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;

import com.google.common.collect.ImmutableMap;
import dev.berth.eval.FakeRuns;
import dev.berth.eval.FakeTasks;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.table.Table;
import dev.berth.eval.task.Task;
import dev.berth.eval.task.TaskSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparisonTest {
  private static Difference difference(String first, String second) {
    return Comparison.of(FakeRuns.of("a", first), FakeRuns.of("b", second)).difference();
  }

  @Test
  void independentTasksGetStudentsPairedTest() {
    // The sleep data of Student (1908), over 10: t = 4.0621 on 9 degrees of freedom.
    double[] gains = {1.2, 2.4, 1.3, 1.3, 0, 1.0, 1.8, 0.8, 4.6, 1.4};
    TaskSet tasks = FakeRuns.graded(10, n -> Map.of());
    Run better = Runner.of(
            tasks, "a", env -> "" + gains[Integer.parseInt(env.instruction().substring(1))] / 10)
        .run();

    Comparison comparison = Comparison.of(better, FakeRuns.of(tasks, "b", "0000000000"));
    Difference difference = comparison.difference();
    assertThat(difference.mean()).isCloseTo(0.158, within(1e-12));
    // Nine tasks that differ all lean one way with a chance of 1 / 256, which is above t's
    // 0.002833.
    assertThat(difference.pValue()).hasValue(1.0 / 256);
    assertThat(difference.ci95().orElseThrow().low()).isCloseTo(0.07001, within(1e-5));
    assertThat(difference.ci95().orElseThrow().high()).isCloseTo(0.24599, within(1e-5));
    assertThat(List.of(difference.wins(), difference.ties(), difference.losses()))
        .containsExactly(9, 1, 0);
    assertThat(difference.flipped().keySet()).hasSize(9).startsWith("t8", "t1");
    assertThat(comparison.toString()).startsWith("a is better than b");
  }

  /**
   * The figures are SciPy's: its t test, and the first size at which its t points give 80% power.
   */
  @ParameterizedTest
  @CsvSource({"20, 8, 32, 0.0220373056, 0.0298372729, 88", "9, 1, 2, 0.0045872026, 0.2528256434, 10"
  })
  void winsAndLossesGetStudentsPValueAndSampleSize(
      int wins, int losses, int ties, double p, double low, long needed) {
    Difference difference = difference(
        "1".repeat(wins) + "0".repeat(losses) + "1".repeat(ties),
        "0".repeat(wins) + "1".repeat(losses + ties));

    assertThat(List.of(difference.wins(), difference.losses(), difference.ties()))
        .containsExactly(wins, losses, ties);
    assertThat(difference.clusters()).isEqualTo(wins + losses + ties);
    assertThat(difference.firstMean()).isEqualTo((double) (wins + ties) / (wins + losses + ties));
    assertThat(difference.pValue().orElseThrow()).isCloseTo(p, within(1e-9));
    assertThat(difference.ci95().orElseThrow().low()).isCloseTo(low, within(1e-9));
    assertThat(difference.tasksNeeded()).hasValue(needed);
  }

  @Test
  void sixTasksThatDifferAreTheFewestWhoseIntervalLeavesOutZero() {
    Difference six = difference("11111100", "00000000");

    assertThat(six.isSignificant()).isTrue();
    // SciPy's t interval.
    assertThat(six.ci95().orElseThrow().low()).isCloseTo(0.3629975135, within(1e-9));
  }

  @Test
  void caveatsGiveEachRunsTrustAndWhatItsGapsCouldChange() {
    TaskSet tasks = new FakeTasks(
        FakeRuns.graded(4, n -> Map.of()).tasks(), Map.of(TaskSet.TRUST, "Smoke result."));
    Run gaps = FakeRuns.of(tasks, "a", "111?", "11??");
    Run threw = Runner.of(tasks, "b", env -> {
          throw new IllegalStateException();
        })
        .crashes(Crashes.FAIL)
        .run();

    assertThat(String.join("\n", Comparison.of(gaps, threw).caveats()))
        .contains(
            "Smoke result.",
            "b: The agent threw",
            "a and b are paired on 3 of 4",
            "the difference +0.6250")
        .doesNotContain("share", "gold labels", "another harness");
  }

  @Test
  void aRunThatFailsWhereItWouldBeWrongIsNotNamedTheBetter() {
    Comparison comparison =
        Comparison.of(FakeRuns.of("a", "111111????"), FakeRuns.of("b", "0000001111"));

    // With its gaps at 0 it has 0.6 against 0.4, and at 1 it has 1.
    assertThat(comparison.verdict().get(0))
        .isEqualTo(
            "Provisional, since trials are missing: a minus b is between +0.2000 and +0.6000.");
    assertThat(comparison.toString()).doesNotContain("is better");
  }

  @Test
  void aFewTasksNeverMakeASignificantDifference() {
    Difference allFive = difference("11111", "00000");
    assertThat(allFive.pValue()).hasValue(0.0625);
    assertThat(allFive.ci95().orElseThrow().low()).isZero();
    assertThat(allFive.tasksNeeded()).hasValue(6);

    Difference fourOfMany = difference("1111" + "0".repeat(296), "0".repeat(300));
    assertThat(fourOfMany.pValue()).hasValue(0.125);
    assertThat(fourOfMany.isSignificant()).isFalse();
  }

  @Test
  void equalRunsAreNotProvedEqual() {
    Difference same = difference("10".repeat(10), "10".repeat(10));

    assertThat(same.pValue()).hasValue(1);
    // Wilson's upper bound for 0 of 20.
    assertThat(same.ci95().orElseThrow().high()).isCloseTo(0.1611, within(0.00005));
    assertThat(same.tasksNeeded()).isEmpty();
    TaskSet two = FakeRuns.graded(20, n -> Map.of(Task.CLUSTER, "c" + n % 2));
    Run run = FakeRuns.of(two, "a", "1".repeat(20));
    // Wilson's for 0 of 2.
    assertThat(Comparison.of(run, run).difference().ci95().orElseThrow().high())
        .isCloseTo(0.6576, within(0.00005));
  }

  @Test
  void oneClusterGivesNoTest() {
    TaskSet tasks = FakeRuns.graded(8, n -> Map.of(Task.CLUSTER, "one"));
    Comparison comparison =
        Comparison.of(FakeRuns.of(tasks, "a", "11111111"), FakeRuns.of(tasks, "b", "00000000"));

    assertThat(comparison.difference().mean()).isEqualTo(1);
    assertThat(comparison.difference().adjustedPValue()).isEmpty();
    assertThat(comparison.toString()).contains("cannot show", "no interval or p-value");
  }

  @Test
  void attemptsAreAveragedAndGapsAreLeftOutOfBothSides() {
    Comparison comparison = Comparison.of(FakeRuns.of("a", "11?", "10?"), FakeRuns.of("b", "0h11"));

    assertThat(comparison.difference().flipped()).containsExactly(entry("t0", 1.0));
    assertThat(comparison.difference().secondMean()).isEqualTo(0.25);
    assertThat(comparison.toString()).startsWith("Provisional, since trials are missing");
    assertThat(String.join("\n", comparison.caveats()))
        .contains("share 3 of their 4 tasks", "paired on 2 of 3 tasks", "the difference 0.0000");
    assertThatThrownBy(() -> difference("1?", "?1"))
        .hasMessageContaining("no task that counts in both");
  }

  @Test
  void winsAndLossesAreGivenByTag() {
    TaskSet tasks = FakeRuns.graded(4, n -> Map.of("half", n < 2 ? "early" : "late"));
    Map<String, Difference> halves = Comparison.of(
            FakeRuns.of(tasks, "a", "1101"), FakeRuns.of(tasks, "b", "0011"))
        .difference()
        .byTag()
        .get("half");

    assertThat(halves.get("early").wins()).isEqualTo(2);
    assertThat(halves.get("late").mean()).isEqualTo(-0.5);
  }

  @Test
  void otherJudgesAndOtherTasksAreRefusedUnlessAllowed() {
    FakeTasks tasks = FakeTasks.numbered(2);
    Run one = Runner.oracle(new FakeTasks(tasks.tasks(), Map.of("judge", "x"))).run();
    Run otherJudge =
        Runner.oracle(new FakeTasks(tasks.tasks(), Map.of("judge", "y"))).run();
    Run otherTask = Runner.oracle(
            new FakeTasks(List.of(FakeTasks.yes("t0").changed()), Map.of("judge", "x")))
        .run();

    assertThatThrownBy(() -> Comparison.of(one, otherJudge))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("judge is \"x\" in oracle and \"y\" in oracle #2");
    assertThatThrownBy(() -> Comparison.of(one, otherTask))
        .hasMessageContaining("differs in 1 task of the same id (t0)");
    assertThat(Comparison.allowingMismatch(List.of(one, otherJudge)).caveats().get(0))
        .startsWith("NOT LIKE FOR LIKE: judge");
    assertThat(Comparison.allowingMismatch(List.of(one, otherJudge)).toString())
        .startsWith("No verdict");
  }

  @Test
  void manyRunsGetATableBySubstrateAndHolmsAdjustment() {
    TaskSet tasks = FakeRuns.graded(8, n -> Map.of());
    Function<String, RunSpec> on =
        substrate -> RunSpec.of("fake", "llm").withSetup("substrate", substrate);
    Comparison comparison = Comparison.of(ImmutableMap.of(
        "a", FakeRuns.of(tasks, on.apply("tools").withModel("big"), "11111111"),
        "b", FakeRuns.of(tasks, on.apply("code").withModel("big"), "11111111"),
        "c", FakeRuns.of(tasks, on.apply("code").withModel("small"), "00000000")));

    assertThat(comparison.differences())
        .extracting(difference -> difference.adjustedPValue().orElseThrow())
        .containsExactly(1.0, 3.0 / 128, 3.0 / 128);
    Table table = comparison.tables().get(0);
    assertThat(table.columns()).containsExactly("model", "tools", "code");
    assertThat(table.rows().get(1)).containsExactly("small", null, "0.0000 [0.0000, 0.3244]");
  }
}
