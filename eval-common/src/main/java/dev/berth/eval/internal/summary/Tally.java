package dev.berth.eval.internal.summary;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import dev.berth.eval.internal.stats.Sample;
import dev.berth.eval.internal.store.Outcome;
import dev.berth.eval.internal.store.Plan;
import dev.berth.eval.internal.store.TrialRecord;
import dev.berth.eval.io.Json;
import dev.berth.eval.io.Text;
import dev.berth.eval.table.Interval;
import dev.berth.eval.table.Table;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The result of a group of trials, as its JSON has it. The public {@code Score} explains the
 * figures.
 */
public record Tally(
    int trials,
    int scored,
    int agentFailed,
    int unscored,
    int notRun,
    int passed,
    OptionalDouble mean,
    OptionalDouble stderr,
    Optional<Interval> ci95,
    int clusters,
    OptionalDouble baseline,
    OptionalDouble meanWithGapsAsZero,
    Interval meanRange,
    int rerun,
    OptionalDouble meanWithRerunsAsZero) {

  public static Tally of(Ledger ledger, Collection<Plan.Entry> tasks) {
    List<TrialRecord> stored =
        tasks.stream().flatMap(task -> ledger.trialsOf(task).stream()).toList();
    Multiset<Outcome> outcomes = HashMultiset.create(Lists.transform(stored, TrialRecord::status));
    List<TrialRecord> again = stored.stream()
        .filter(trial -> trial.isFinished() && trial.work().tries().reruns() > 0)
        .toList();
    List<TaskResult> results = ledger.resultsOf(tasks);
    Optional<Mean> estimate = Mean.of(
        results.stream().map(result -> result.clustered(result.mean(), 1)).toList());
    OptionalDouble mean = estimate.stream().mapToDouble(Mean::mean).findFirst();

    int trials = tasks.stream().mapToInt(task -> ledger.attemptsAt(task.id())).sum();
    int notRun = trials - stored.size();
    int gaps = trials - outcomes.count(Outcome.SCORED) - outcomes.count(Outcome.AGENT_FAILED);
    double weight = (double) tasks.size() * ledger.run().spec().attempts();
    double total = Sample.sum(
        results, result -> result.total() * ledger.weightIn(result.task().id()));
    double ofReruns =
        Sample.sum(again, trial -> trial.value().orElseThrow() * ledger.weightIn(trial.taskId()));
    double ofUnscored = Sample.sum(
        stored.stream().filter(trial -> !trial.isFinished()).toList(),
        trial -> ledger.weightIn(trial.taskId()));
    double ofNotRun = Sample.sum(
        tasks,
        task -> (ledger.attemptsAt(task.id()) - ledger.trialsOf(task).size())
            * ledger.weightIn(task.id()));
    OptionalDouble gapsAsZero =
        mean.isEmpty() || gaps == 0 ? mean : OptionalDouble.of(total / weight);
    double low = gapsAsZero.orElse(0);
    return new Tally(
        trials,
        outcomes.count(Outcome.SCORED),
        outcomes.count(Outcome.AGENT_FAILED),
        gaps - notRun,
        notRun,
        results.stream().mapToInt(TaskResult::passed).sum(),
        mean,
        estimate.map(Mean::stderr).orElse(OptionalDouble.empty()),
        estimate.flatMap(Mean::ci95),
        estimate.map(Mean::clusters).orElse(0),
        ledger.baselineOn(results),
        gapsAsZero,
        new Interval(low, gaps == 0 ? low : Math.min(1, (total + ofUnscored + ofNotRun) / weight)),
        again.size(),
        again.isEmpty() ? gapsAsZero : OptionalDouble.of(Math.max(0, total - ofReruns) / weight));
  }

  public static Table table(String title, String groupColumn, Map<String, Tally> groups) {
    Map<String, Function<Tally, @Nullable Object>> columns = new LinkedHashMap<>();
    columns.put("trials", Tally::trials);
    columns.put("counted", score -> score.scored + score.agentFailed);
    columns.put("passed", Tally::passed);
    columns.put("mean", score -> Json.orNull(score.mean));
    columns.put("95% low", score -> score.ci95.map(Interval::low).orElse(null));
    columns.put("95% high", score -> score.ci95.map(Interval::high).orElse(null));
    if (groups.values().stream().anyMatch(score -> score.baseline.isPresent())) {
      columns.put("baseline", score -> Json.orNull(score.baseline));
    }
    if (!groups.values().stream().allMatch(Tally::isComplete)) {
      columns.put("gaps as 0", score -> Json.orNull(score.meanWithGapsAsZero));
    }
    if (groups.values().stream().anyMatch(score -> score.rerun > 0)) {
      columns.put("reruns as 0", score -> Json.orNull(score.meanWithRerunsAsZero));
    }
    return Table.byRow(title, groupColumn, groups, columns);
  }

  public boolean isComplete() {
    return scored + agentFailed == trials;
  }

  public Optional<Mean> estimate() {
    return mean.isEmpty()
        ? Optional.empty()
        : Optional.of(new Mean(mean.getAsDouble(), stderr, ci95, clusters));
  }

  @Override
  public String toString() {
    return headline() + "\n" + passed + " of " + Text.count(trials, "trial") + " passed: " + scored
        + " scored, " + agentFailed + " agent failed, " + unscored + " unscored, " + notRun
        + " not run.";
  }

  private String headline() {
    String reruns = rerun == 0
        ? ""
        : "; " + Text.count(rerun, "trial") + " ran again after an unexplained failure, and with "
            + (rerun == 1 ? "it" : "them") + " as 0 the mean is "
            + (isComplete() ? "" : "at least ")
            + Text.fourPlaces(meanWithRerunsAsZero.orElseThrow());
    if (isComplete()) {
      return estimate().map(Mean::toString).orElse("no mean, since no trial counts") + reruns;
    }
    return "INCOMPLETE, between " + Text.fourPlaces(meanRange.low()) + " and "
        + Text.fourPlaces(meanRange.high())
        + " with " + (unscored + notRun) + " of " + Text.count(trials, "trial") + " missing"
        + reruns + "\n"
        + estimate()
            .map(known -> "The trials that count have a " + known + ".")
            .orElse("There is no mean, since no trial counts.");
  }
}
