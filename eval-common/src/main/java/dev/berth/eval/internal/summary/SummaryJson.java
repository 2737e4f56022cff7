package dev.berth.eval.internal.summary;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.google.common.collect.Maps;
import dev.berth.eval.agent.Usage;
import dev.berth.eval.internal.store.Spec;
import dev.berth.eval.internal.store.StoredRun;
import dev.berth.eval.io.Json;
import dev.berth.eval.table.Interval;
import dev.berth.eval.table.Table;
import dev.berth.eval.task.Task;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The content of {@code summary.json}. */
public record SummaryJson(
    String benchmark,
    String agent,
    int tasks,
    int attempts,
    @JsonUnwrapped Tally overall,
    boolean complete,
    String groupTag,
    @JsonUnwrapped(prefix = "macro_") Figures macro,
    Map<String, Figures> lenient,
    @Nullable Map<Integer, Optional<Double>> passAtK,
    @Nullable Map<Integer, Optional<Double>> passPowerK,
    OptionalDouble attemptSd,
    String policy,
    Map<String, Integer> findings,
    Map<String, Integer> limitsReached,
    int agentErrors,
    int truncated,
    Optional<Usage> usage,
    Map<String, Integer> servedBy,
    OptionalDouble cost,
    OptionalDouble judgeCost,
    List<String> missing,
    Map<String, String> about,
    Map<String, String> setup,
    Map<String, Map<String, Tally>> byTag,
    List<Table> tables) {
  private static final String POLICY =
      "mean over tasks; an agent failure counts as 0; unscored and not-run trials are left out";

  record Figures(Optional<Double> mean, Optional<OptionalDouble> stderr, Optional<Interval> ci95) {
    static Figures of(Optional<Mean> known) {
      return new Figures(known.map(Mean::mean), known.map(Mean::stderr), known.flatMap(Mean::ci95));
    }
  }

  public static String write(RunSummary summary) {
    StoredRun run = summary.run();
    Spec spec = run.spec();
    Ledger ledger = summary.ledger();
    return Json.indent(new SummaryJson(
        spec.benchmark(),
        spec.agent(),
        run.plan().tasks().size(),
        spec.attempts(),
        summary.overall(),
        run.isComplete(),
        run.plan().groupTag(),
        Figures.of(ledger.macro()),
        Maps.transformValues(summary.lenient().get(), Figures::of),
        forEachK(Attempts.passAtK(ledger), summary.mostK()),
        forEachK(Attempts.passPowerK(ledger), summary.mostK()),
        summary.attemptSd(),
        POLICY + (spec.blamesCrashes() ? "; a crash counts against the agent" : ""),
        summary.findings(),
        summary.limitsReached(),
        summary.agentErrors(),
        summary.truncated(),
        run.usage(),
        summary.servedBy(),
        run.cost(),
        run.judgeCost(),
        summary.missing(),
        run.about(),
        summary.setup(),
        // A cluster may be named for what its questions ask.
        Maps.filterKeys(
            summary.byTag(),
            tag -> !tag.equals(Task.CLUSTER) || !ledger.extras().mayBeSecret()),
        ledger.tables()));
  }

  private static @Nullable Map<Integer, Optional<Double>> forEachK(
      Map<Integer, Double> known, int mostK) {
    return known.isEmpty()
        ? null
        : Maps.toMap(
            IntStream.rangeClosed(1, mostK).iterator(), k -> Optional.ofNullable(known.get(k)));
  }
}
