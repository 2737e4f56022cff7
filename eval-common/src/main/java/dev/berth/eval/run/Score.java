package dev.berth.eval.run;

import com.google.common.collect.Multimaps;
import dev.berth.eval.internal.Text;
import dev.berth.eval.report.Interval;
import dev.berth.eval.report.Table;
import dev.berth.eval.task.Task;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The result of a group of trials. Scored trials and agent failures count; unscored trials and
 * those not run do not. The mean is over tasks, each at the mean of its attempts that count, so
 * that more attempts never pass for more tasks. The standard error is cluster-robust over tasks,
 * and the interval is Wilson's, extended to fractional rewards.
 */
public final class Score {
  private final int trials;
  private final int scored;
  private final int agentFailed;
  private final int notRun;
  private final int passed;
  private final double rewardTotal;
  private final @Nullable Estimate estimate;

  Score(List<Trial> stored, int planned) {
    trials = planned;
    scored = count(stored, trial -> trial.status() == Status.SCORED);
    agentFailed = count(stored, trial -> trial.status() == Status.AGENT_FAILED);
    notRun = planned - stored.size();
    passed = count(stored, trial -> trial.value().orElse(0) == 1);
    List<Trial> counted = stored.stream().filter(Trial::isFinished).toList();
    rewardTotal = total(counted);
    estimate = counted.isEmpty() ? null : Estimate.ofClusters(taskMeansByCluster(counted));
  }

  /** Makes a table with a row for each group. */
  public static Table table(String title, String groupColumn, Map<String, Score> groups) {
    List<List<?>> rows = new ArrayList<>();
    groups.forEach((name, score) -> rows.add(Arrays.<@Nullable Object>asList(
        name,
        score.trials,
        score.scored + score.agentFailed,
        score.passed,
        score.estimate().map(Estimate::mean).orElse(null),
        score.ci95().map(Interval::low).orElse(null),
        score.ci95().map(Interval::high).orElse(null))));
    return Table.of(
        title,
        List.of(groupColumn, "trials", "counted", "passed", "mean", "95% low", "95% high"),
        rows);
  }

  private static List<List<Double>> taskMeansByCluster(List<Trial> counted) {
    Map<String, List<Double>> clusters = new LinkedHashMap<>();
    for (Collection<Trial> attempts :
        Multimaps.index(counted, Trial::taskId).asMap().values()) {
      Trial any = attempts.iterator().next();
      String cluster = any.tags().get(Task.CLUSTER);
      clusters
          .computeIfAbsent(
              cluster == null ? "task " + any.taskId() : "cluster " + cluster,
              key -> new ArrayList<>())
          .add(total(attempts) / attempts.size());
    }
    return List.copyOf(clusters.values());
  }

  private static double total(Collection<Trial> counted) {
    return counted.stream()
        .mapToDouble(trial -> trial.value().orElseThrow())
        .sorted()
        .reduce(0, Double::sum);
  }

  private static int count(List<Trial> trials, Predicate<Trial> test) {
    return (int) trials.stream().filter(test).count();
  }

  /** Returns the planned trials: the sum of scored, agent failed, unscored and not run. */
  public int trials() {
    return trials;
  }

  public int scored() {
    return scored;
  }

  public int agentFailed() {
    return agentFailed;
  }

  public int unscored() {
    return trials - scored - agentFailed - notRun;
  }

  public int notRun() {
    return notRun;
  }

  /** Returns how many trials earned the full reward. */
  public int passed() {
    return passed;
  }

  /** Returns whether every planned trial counts. */
  public boolean isComplete() {
    return scored + agentFailed == trials;
  }

  /** Returns the mean; empty if no trial counts. */
  public OptionalDouble mean() {
    return estimate == null ? OptionalDouble.empty() : OptionalDouble.of(estimate.mean());
  }

  /** Returns the standard error; empty with fewer than two tasks or clusters. */
  public OptionalDouble stderr() {
    return estimate == null ? OptionalDouble.empty() : estimate.stderr();
  }

  /** Returns the 95% interval; empty with fewer than two tasks or clusters. */
  public Optional<Interval> ci95() {
    return estimate().flatMap(Estimate::ci95);
  }

  /** Returns the mean if every unscored or unrun trial had earned 0; empty if no trial counts. */
  public OptionalDouble meanWithGapsAsZero() {
    return estimate == null || isComplete() ? mean() : OptionalDouble.of(rewardTotal / trials);
  }

  Optional<Estimate> estimate() {
    return Optional.ofNullable(estimate);
  }

  private List<Object> values() {
    return List.of(trials, scored, agentFailed, notRun, passed, rewardTotal, estimate());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Score that && values().equals(that.values());
  }

  @Override
  public int hashCode() {
    return values().hashCode();
  }

  @Override
  public String toString() {
    return (estimate == null ? "no mean, since no trial counts" : estimate.toString())
        + "\n" + passed + " of " + Text.count(trials, "trial") + " passed: "
        + scored + " scored, " + agentFailed + " agent failed, " + unscored() + " unscored, "
        + notRun + " not run.";
  }
}
