package dev.berth.eval.internal.summary;

import dev.berth.eval.internal.store.Plan;
import dev.berth.eval.internal.store.TrialRecord;
import dev.berth.eval.io.Text;
import dev.berth.eval.table.Table;
import dev.berth.eval.task.Task;
import dev.berth.eval.task.TaskSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** A summary's tables, in the order of their weight for a reader. */
public final class SummaryTables {
  private SummaryTables() {}

  public static List<Table> all(RunSummary summary) {
    List<Table> tables = new ArrayList<>();
    summary.byTag().forEach((tag, groups) -> {
      if (!tag.equals(Task.CLUSTER)) {
        tables.add(Tally.table("By " + tag, tag, groups));
      }
    });
    tables.addAll(summary.ledger().tables());
    if (!summary.findings().isEmpty()) {
      tables.add(findings(summary));
    }
    if (summary.mostK() > 1) {
      tables.add(attempts(summary));
    }
    tables.add(setup(summary));
    return List.copyOf(tables);
  }

  private static Table findings(RunSummary summary) {
    Map<String, String> firstSeen = new HashMap<>();
    for (TrialRecord trial : summary.run().trials()) {
      trial.findings().forEach(finding -> firstSeen.putIfAbsent(finding.code(), trial.taskId()));
    }
    return Table.of(
            "Findings",
            List.of("code", "trials", "first seen in"),
            summary.findings().entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                .map(found ->
                    Table.row(found.getKey(), found.getValue(), firstSeen.get(found.getKey())))
                .toList())
        .withBars("trials");
  }

  private static Table attempts(RunSummary summary) {
    Map<Integer, Double> any = Attempts.passAtK(summary.ledger());
    Map<Integer, Double> all = Attempts.passPowerK(summary.ledger());
    return Table.of(
            "Passes in k attempts",
            List.of("k", "pass@k", "pass^k"),
            IntStream.rangeClosed(1, summary.mostK())
                .mapToObj(k -> Table.row(k, any.get(k), all.get(k)))
                .toList())
        .withBars("pass@k", "pass^k");
  }

  private static Table setup(RunSummary summary) {
    List<Map.Entry<String, String>> facts =
        new ArrayList<>(summary.run().about().entrySet());
    facts.add(Map.entry(
        "attempts",
        summary.attempts() + " at each of "
            + Text.count(summary.run().plan().tasks().size(), "task")));
    facts.addAll(summary.setup().entrySet());
    Set<String> amongTheCaveats =
        Set.of(TaskSet.TRUST, TaskSet.SELECTION, Caveats.CAUTION, Plan.IMPORTED);
    return Table.of(
            "Setup",
            List.of("fact", "value"),
            facts.stream()
                .filter(fact -> !amongTheCaveats.contains(fact.getKey()))
                .map(fact -> List.of(fact.getKey(), fact.getValue()))
                .toList())
        .withLongText();
  }
}
