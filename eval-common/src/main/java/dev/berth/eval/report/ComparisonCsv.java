package dev.berth.eval.report;

import static java.util.stream.Collectors.joining;

import dev.berth.eval.io.Json;
import dev.berth.eval.plugin.Options;
import dev.berth.eval.run.Comparison;
import dev.berth.eval.run.Difference;
import dev.berth.eval.run.Run;
import dev.berth.eval.run.Score;
import dev.berth.eval.run.Summary;
import dev.berth.eval.table.Interval;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** A comparison as CSV. The first column says what kind of figure a row holds. */
final class ComparisonCsv {
  private ComparisonCsv() {}

  static String of(Comparison comparison) {
    List<String> columns = List.of(
        "kind",
        "run",
        "minus",
        "tasks",
        "mean",
        "stderr",
        "ci95_low",
        "ci95_high",
        "model",
        "substrate",
        "complete",
        "mean_with_gaps_as_zero",
        "baseline",
        "cost",
        "p_value",
        "p_holm",
        "wins",
        "ties",
        "losses",
        "tasks_needed",
        "caveats",
        "label",
        "rank",
        "groups",
        "cost_per_trial",
        "row",
        "column",
        "factor",
        "range_low",
        "range_high");
    List<Map<String, @Nullable Object>> rows = new ArrayList<>();
    comparison.runs().forEach((name, run) -> rows.add(row(name, run, comparison)));
    comparison.differences().forEach(difference -> rows.add(row(difference, comparison)));
    if (comparison.runs().size() > 2 || comparison.hasChosenTable()) {
      comparison.cells().forEach(cell -> rows.add(row(cell, comparison)));
      comparison
          .effects()
          .forEach((factor, effects) -> effects.forEach(effect -> {
            Map<String, @Nullable Object> row = row(effect, comparison);
            row.put("kind", "effect");
            row.put("factor", factor);
            rows.add(row);
          }));
    }
    return Csv.line(columns)
        + rows.stream()
            .map(row -> Csv.line(
                columns.stream().<@Nullable Object>map(name -> row.get(name)).toList()))
            .collect(joining());
  }

  private static Map<String, @Nullable Object> row(String name, Run run, Comparison comparison) {
    Summary summary = run.summary();
    Score score = summary.overall();
    Map<String, @Nullable Object> row =
        estimate(Json.orNull(score.mean()), score.stderr(), score.ci95(), score.meanRange());
    row.put("kind", "run");
    row.put("mean_with_gaps_as_zero", Json.orNull(score.meanWithGapsAsZero()));
    row.put("caveats", String.join(" ", summary.shareableCaveats()));
    row.put("run", name);
    row.put("tasks", summary.tasks());
    row.put("model", run.spec().model().orElse(summary.agent()));
    row.put("substrate", summary.setup().get(Options.SUBSTRATE.name()));
    row.put("complete", score.isComplete());
    row.put("baseline", Json.orNull(score.baseline()));
    row.put("cost", summary.isCostPartial() ? null : Json.orNull(summary.cost()));
    row.put("label", comparison.labels().get(name));
    for (Comparison.Standing standing : comparison.ranking()) {
      if (standing.name().equals(name)) {
        row.put("rank", standing.rank());
        row.put("groups", String.join(" ", standing.groups()));
        row.put("cost_per_trial", Json.orNull(standing.costPerTrial()));
      }
    }
    return row;
  }

  private static Map<String, @Nullable Object> row(Comparison.Cell cell, Comparison comparison) {
    Map<String, @Nullable Object> row =
        estimate(Json.orNull(cell.mean()), cell.stderr(), cell.ci95(), cell.meanRange());
    row.put("kind", "cell");
    row.put("row", cell.row());
    row.put("column", cell.column());
    row.put("tasks", cell.tasks());
    row.put("complete", cell.isComplete());
    row.put("caveats", String.join(" ", comparison.caveats()));
    return row;
  }

  private static Map<String, @Nullable Object> row(Difference difference, Comparison comparison) {
    Map<String, @Nullable Object> row =
        estimate(difference.mean(), difference.stderr(), difference.ci95(), difference.range());
    row.put("kind", "difference");
    row.put("complete", comparison.isComplete());
    row.put("caveats", String.join(" ", comparison.caveats()));
    row.put("run", difference.first());
    row.put("minus", difference.second());
    row.put("tasks", difference.tasks());
    row.put("p_value", Json.orNull(difference.pValue()));
    row.put("p_holm", Json.orNull(difference.adjustedPValue()));
    row.put("wins", difference.wins());
    row.put("ties", difference.ties());
    row.put("losses", difference.losses());
    difference.tasksNeeded().ifPresent(tasks -> row.put("tasks_needed", tasks));
    return row;
  }

  private static Map<String, @Nullable Object> estimate(
      @Nullable Double mean, OptionalDouble stderr, Optional<Interval> ci95, Interval range) {
    Map<String, @Nullable Object> row = new HashMap<>();
    row.put("mean", mean);
    row.put("stderr", Json.orNull(stderr));
    row.put("range_low", range.low());
    row.put("range_high", range.high());
    row.put("ci95_low", ci95.map(Interval::low).orElse(null));
    row.put("ci95_high", ci95.map(Interval::high).orElse(null));
    return row;
  }
}
