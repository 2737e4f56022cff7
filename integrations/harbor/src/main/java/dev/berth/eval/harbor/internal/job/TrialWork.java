package dev.berth.eval.harbor.internal.job;

import static java.util.Objects.requireNonNullElse;

import dev.berth.eval.agent.Limit;
import dev.berth.eval.agent.Step;
import dev.berth.eval.agent.Usage;
import dev.berth.eval.harbor.internal.evidence.Node;
import dev.berth.eval.internal.store.Tokens;
import dev.berth.eval.internal.store.Tries;
import dev.berth.eval.internal.store.Work;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what an agent did and spent in one of Harbor's trials. A count of null means unknown. */
final class TrialWork {
  private TrialWork() {}

  /**
   * @param othersReportUsage whether a trial that ran and states no usage leaves a gap in a total
   */
  static Work of(
      TrialFolder trial,
      Transcript transcript,
      boolean othersReportUsage,
      @Nullable Limit limit,
      @Nullable String agentError) {
    List<Node> executions = trial
        .phases()
        .map(phase -> phase.get("agent_execution"))
        .filter(Node::isPresent)
        .toList();
    boolean ran =
        !executions.isEmpty() || !trial.rewards().isEmpty() || trial.damage().isPresent();
    List<Step> steps = List.copyOf(transcript.steps());
    Tokens traced = Tokens.of(steps, Tokens.ZERO);
    Double cost = cost(trial).orElse(null);
    Usage used = usage(trial).orElse(traced.used());
    if (used == null && (cost != null || (othersReportUsage && ran))) {
      used = Usage.unknown();
    }
    return new Work(
        transcript::instruction,
        () -> Work.Shown.UNKNOWN,
        null,
        () -> steps,
        new Tokens(
            used,
            requireNonNullElse(used, Tokens.ZERO),
            traced.truncatedReplies(),
            traced.servedBy(),
            cost,
            Tokens.ZERO),
        (int) steps.stream()
            .filter(step -> step instanceof Step.ToolCall call && !call.isOuter())
            .count(),
        limit,
        agentError,
        timing(executions).orElse(null),
        Tries.FIRST);
  }

  static boolean reportsUsage(TrialFolder trial) {
    return usage(trial).isPresent() || cost(trial).isPresent();
  }

  private static Optional<Work.Timing> timing(List<Node> executions) {
    return executions.stream()
        .flatMap(times -> elapsed(times).stream())
        .reduce(Duration::plus)
        .flatMap(took -> executions
            .get(0)
            .get("started_at")
            .instant()
            .map(start -> new Work.Timing(start, took)));
  }

  private static Optional<Duration> elapsed(Node times) {
    Optional<Instant> end = times.get("finished_at").instant();
    return times
        .get("started_at")
        .instant()
        .flatMap(start -> end.map(finish -> Duration.between(start, finish)))
        .filter(took -> !took.isNegative());
  }

  static Usage usage(Node input, Node cached, Node output) {
    long in = input.count().orElse(0L);
    long fromCache = cached.count().orElse(0L);
    // An agent that leaves its cached tokens out of the input has given only a lower bound.
    Usage known =
        Usage.of(Math.max(in, fromCache), output.count().orElse(0L)).withCachedTokens(fromCache);
    return input.count().isPresent() && output.count().isPresent() && fromCache <= in
        ? known
        : known.plus(Usage.unknown());
  }

  /** Returns nothing if the agent reported no count at all. */
  private static Optional<Usage> usage(TrialFolder trial) {
    return contexts(trial)
        .map(context -> usage(
            context.get("n_input_tokens"),
            context.get("n_cache_tokens"),
            context.get("n_output_tokens")))
        .reduce(Usage::plus)
        .filter(usage -> !usage.equals(Usage.unknown()));
  }

  /** Returns nothing unless every step has a cost. */
  private static Optional<Double> cost(TrialFolder trial) {
    List<Optional<Double>> costs = contexts(trial)
        .map(context -> context.get("cost_usd").number().filter(cost -> cost >= 0))
        .toList();
    return costs.contains(Optional.<Double>empty())
        ? Optional.empty()
        : costs.stream().flatMap(Optional::stream).reduce(Double::sum);
  }

  private static Stream<Node> contexts(TrialFolder trial) {
    Node whole = trial.result().get("agent_result");
    return whole.isPresent()
        ? Stream.of(whole)
        : trial.steps().stream().map(step -> step.get("agent_result")).filter(Node::isPresent);
  }
}
