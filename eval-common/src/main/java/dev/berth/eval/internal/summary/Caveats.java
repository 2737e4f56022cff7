package dev.berth.eval.internal.summary;

import dev.berth.eval.internal.store.Plan;
import dev.berth.eval.internal.store.TrialRecord;
import dev.berth.eval.io.Text;
import dev.berth.eval.task.TaskSet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;

/** What qualifies a run's mean, in sentences that every kind of report puts right after it. */
public final class Caveats {
  /** The key in a run's setup of a sentence that its agent adds. */
  public static final String CAUTION = "caution";

  /** Starts each caveat that quotes a trial's error, which in turn may quote the task. */
  public static final String UNSCORED = "Unscored, ";

  private static final int MOST_MISSING_IDS = 20;
  private static final int MOST_CAUSES = 3;

  private Caveats() {}

  public static List<String> of(RunSummary summary) {
    Tally overall = summary.overall();
    List<String> lines = new ArrayList<>();
    trust(summary).ifPresent(lines::add);
    subset(summary).ifPresent(lines::add);
    if (!overall.isComplete()) {
      lines.add(incomplete(overall));
    }
    causes(summary, trial -> Optional.ofNullable(trial.error()))
        .forEach(cause -> lines.add(UNSCORED + cause));
    if (summary.run().trials().stream().anyMatch(TrialRecord::isCrash)) {
      lines.add(
          summary.run().spec().isOpenEnded()
              ? "An abandoned episode stays a gap. To count it against the agent, rescore with --crashes fail."
              : "A resume runs a crashed trial again. If the crashes are the agent's own, add --crashes fail.");
    }
    lines.addAll(ofTheAgent(summary));
    // Now, so that a failure to give them is among the others.
    var unused = summary.lenient().get();
    lines.addAll(summary.ledger().extras().failures());
    return List.copyOf(lines);
  }

  public static Optional<String> subset(RunSummary summary) {
    return Optional.ofNullable(summary.run().about().get(TaskSet.SELECTION))
        .map(chosen -> "A subset: " + Text.printable(chosen) + ".");
  }

  public static Optional<String> trust(RunSummary summary) {
    return Optional.ofNullable(summary.run().about().get(TaskSet.TRUST)).map(Text::printable);
  }

  /** Returns what may have raised or lowered the agent's own results. */
  public static List<String> ofTheAgent(RunSummary summary) {
    List<String> lines = new ArrayList<>();
    Optional.ofNullable(summary.setup().get(CAUTION)).map(Text::printable).ifPresent(lines::add);
    Optional.ofNullable(summary.run().about().get(Plan.EARLIER_INSTRUCTION))
        .map(Text::printable)
        .ifPresent(lines::add);

    summary
        .run()
        .about()
        .getOrDefault(Plan.IMPORTED, "")
        .lines()
        .map(Text::printable)
        .forEach(lines::add);
    if (summary.run().spec().blamesCrashes()) {
      lines.add(
          "A crash counts against the agent (--crashes fail), though an outage may have caused it.");
    }
    // Only the type: a message may quote an answer, and summaries are passed around.
    causes(
            summary,
            trial -> Optional.ofNullable(trial.work().agentError())
                .map(thrown -> thrown.split(":", 2)[0]))
        .forEach(cause -> lines.add("The agent threw, " + cause));
    summary
        .limitsReached()
        .forEach((limit, count) -> lines.add("Stopped at the limit of " + limit.replace('_', ' ')
            + ": " + Text.count(count, "trial") + "."));
    if (summary.truncated() > 0) {
      lines.add("A reply was cut short, so it gave no answer: "
          + Text.count(summary.truncated(), "trial") + ".");
    }
    if (summary.servedBy().size() > 1) {
      lines.add("MIXED: the server named more than one model: "
          + Text.firstOf(
              summary.servedBy().entrySet().stream()
                  .map(served -> served.getKey() + " in " + Text.count(served.getValue(), "trial"))
                  .toList(),
              MOST_CAUSES)
          + ".");
    }
    List<String> missing = summary.missing();
    if (!missing.isEmpty()) {
      lines.add("No prediction for " + Text.count(missing.size(), "task") + ", counted as wrong: "
          + Text.firstOf(missing, MOST_MISSING_IDS)
          + (missing.size() > MOST_MISSING_IDS ? " (the JSON summary lists all)." : "."));
    }
    return List.copyOf(lines);
  }

  /** For a comparison, since a run's own headline says it. */
  public static Optional<String> ofReruns(Tally score) {
    return score.rerun() == 0
        ? Optional.empty()
        : Optional.of(Text.count(score.rerun(), "trial")
            + " ran again after an unexplained failure. Counted as 0, they would make the mean "
            + Text.fourPlaces(score.meanWithRerunsAsZero().orElseThrow()) + ".");
  }

  private static String incomplete(Tally overall) {
    int gaps = overall.unscored() + overall.notRun();
    String text = "INCOMPLETE: " + Text.count(gaps, "trial") + " left out of the mean.";
    OptionalDouble floor = overall.meanWithGapsAsZero();
    return floor.isEmpty()
        ? text
        : text + " Counted as 0, they would make it " + Text.fourPlaces(floor.getAsDouble()) + ".";
  }

  /** Returns the commonest causes, each with its count. */
  private static List<String> causes(
      RunSummary summary, Function<TrialRecord, Optional<String>> cause) {
    Map<String, Integer> counts = new LinkedHashMap<>();
    summary
        .run()
        .trials()
        .forEach(
            trial -> cause.apply(trial).ifPresent(text -> counts.merge(text, 1, Integer::sum)));
    List<Map.Entry<String, Integer>> ranked = counts.entrySet().stream()
        .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
        .toList();
    List<String> lines = new ArrayList<>();
    ranked.stream()
        .limit(MOST_CAUSES)
        .forEach(entry -> lines.add(Text.count(entry.getValue(), "trial") + ": "
            + Text.printable(Text.shorten(entry.getKey(), 200))));
    int others = ranked.stream().skip(MOST_CAUSES).mapToInt(Map.Entry::getValue).sum();
    if (others > 0) {
      lines.add(Text.count(others, "trial") + ": other causes");
    }
    return lines;
  }
}
