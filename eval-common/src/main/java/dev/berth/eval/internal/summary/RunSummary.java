package dev.berth.eval.internal.summary;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import dev.berth.eval.internal.LongText;
import dev.berth.eval.internal.store.Outcome;
import dev.berth.eval.internal.store.Plan;
import dev.berth.eval.internal.store.Spec;
import dev.berth.eval.internal.store.StoredRun;
import dev.berth.eval.internal.store.TrialRecord;
import dev.berth.eval.io.Fields;
import dev.berth.eval.score.Finding;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What a run comes to. The public {@code Summary} explains the figures. */
public record RunSummary(
    Ledger ledger,
    Tally overall,
    Map<String, Map<String, Tally>> byTag,
    Supplier<Map<String, Optional<Mean>>> lenient) {
  private static final List<String> ALWAYS_REPORTED = List.of(
      Spec.MODEL,
      Spec.PROVIDER,
      Spec.FRAMEWORK,
      Spec.SUBSTRATE,
      Spec.PROMPT,
      Spec.TOOL_EXPOSURE,
      "limits");
  private static final Set<String> PROMPTS = Set.of(Spec.PROMPT_TEMPLATE, "system prompt");

  public static RunSummary of(StoredRun run, Extras extras) {
    Ledger ledger = new Ledger(run, extras);
    Plan plan = run.plan();
    return new RunSummary(
        ledger,
        Tally.of(ledger, plan.tasks().values()),
        Maps.toMap(
            plan.tagNames(),
            tag -> ImmutableMap.copyOf(
                Maps.transformValues(plan.tasksBy(tag), tasks -> Tally.of(ledger, tasks)))),
        Suppliers.memoize(() -> extras.ask(
            "lenient means",
            () -> ImmutableSortedMap.copyOf(
                Maps.transformValues(extras.lenientRewards(), ledger::leniently)),
            Map.of())));
  }

  public StoredRun run() {
    return ledger.run();
  }

  public String title() {
    Spec spec = run().spec();
    return spec.benchmark() + ", " + spec.agent()
        + spec.model().map(model -> " " + model).orElse("");
  }

  public OptionalDouble attemptSd() {
    return overall.isComplete() && hasEvenAttempts()
        ? Attempts.spread(run().trials())
        : OptionalDouble.empty();
  }

  boolean hasEvenAttempts() {
    return overall.trials() == (long) run().plan().tasks().size() * run().spec().attempts();
  }

  /** Says how many attempts each task has. */
  String attempts() {
    return (hasEvenAttempts() ? "" : "up to ") + run().spec().attempts();
  }

  /** Returns the last k for which pass@k is listed. */
  int mostK() {
    return run().spec().hasUnevenAttempts()
        ? ledger.results().stream().mapToInt(TaskResult::counted).min().orElse(0)
        : run().spec().attempts();
  }

  public Map<String, Integer> findings() {
    return count(trial -> trial.findings().stream().map(Finding::code).distinct());
  }

  public Map<String, Integer> limitsReached() {
    return count(trial -> Stream.ofNullable(trial.work().limit()).map(Fields::nameOf));
  }

  public Map<String, Integer> servedBy() {
    return count(trial -> trial.work().tokens().servedBy().stream());
  }

  public int agentErrors() {
    return (int) run().trials().stream()
        .filter(trial -> trial.work().agentError() != null)
        .count();
  }

  public int truncated() {
    return (int) run().trials().stream()
        .filter(trial -> trial.work().tokens().truncatedReplies() > 0)
        .count();
  }

  public List<String> missing() {
    return run().trials().stream()
        .filter(
            trial -> trial.status() == Outcome.AGENT_FAILED && trial.work().submission() == null)
        .map(TrialRecord::taskId)
        .distinct()
        .toList();
  }

  public Map<String, String> setup() {
    Spec spec = run().spec();
    Map<String, String> setup = new LinkedHashMap<>();
    ALWAYS_REPORTED.forEach(name -> setup.put(name, "not stated"));
    if (Spec.BUILT_IN.equals(spec.setup().get(Spec.FRAMEWORK))) {
      setup.putAll(Map.of(Spec.MODEL, "none", Spec.PROVIDER, "none"));
    }
    setup.putAll(spec.setup());
    spec.limits().ifPresent(limits -> setup.put("limits", limits.toString()));
    spec.promptTemplate().ifPresent(template -> setup.put(Spec.PROMPT_TEMPLATE, template.text()));
    return Collections.unmodifiableMap(setup);
  }

  /** Returns the facts of the setup that are the user's own prompts, or as long as one. */
  public Map<String, String> prompts() {
    return Maps.filterEntries(
        setup(), fact -> PROMPTS.contains(fact.getKey()) || LongText.isLong(fact.getValue()));
  }

  private Map<String, Integer> count(Function<TrialRecord, Stream<String>> keys) {
    SortedMap<String, Integer> counts = new TreeMap<>();
    run().trials().stream().flatMap(keys).forEach(key -> counts.merge(key, 1, Integer::sum));
    return Collections.unmodifiableMap(counts);
  }
}
