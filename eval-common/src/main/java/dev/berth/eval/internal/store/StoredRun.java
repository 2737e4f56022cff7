package dev.berth.eval.internal.store;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import dev.berth.eval.agent.Usage;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A run as it stood at one moment, and what it has cost.
 *
 * @param trials by task and then attempt
 * @param directory null if it is kept in memory
 */
public record StoredRun(
    Plan plan, List<TrialRecord> trials, @Nullable Path directory) {
  public Spec spec() {
    return plan.spec();
  }

  public Map<String, String> about() {
    return plan.about();
  }

  public boolean isComplete() {
    return trials.stream().filter(TrialRecord::isFinished).count() == size();
  }

  /** Returns how many trials are planned. */
  public int size() {
    if (!spec().hasUnevenAttempts()) {
      return plan.size();
    }
    ListMultimap<String, TrialRecord> byTask = Multimaps.index(trials, TrialRecord::taskId);
    return plan.tasks().keySet().stream()
        .mapToInt(id -> plan.attemptsAt(byTask.get(id)))
        .sum();
  }

  public Optional<Usage> usage() {
    return tokens().flatMap(tokens -> Stream.ofNullable(tokens.used())).reduce(Usage::plus);
  }

  public Usage paidUsage() {
    return tokens().map(Tokens::paid).reduce(Tokens.ZERO, Usage::plus);
  }

  public OptionalDouble cost() {
    Usage paid = paidUsage();
    return spec()
        .price()
        .filter(price -> usage().isPresent() || !paid.equals(Tokens.ZERO))
        .map(price -> OptionalDouble.of(price.costOf(paid)))
        .orElseGet(this::reportedCost);
  }

  public OptionalDouble judgeCost() {
    Usage paid = tokens().map(Tokens::judged).reduce(Tokens.ZERO, Usage::plus);
    return spec().judgePrice().stream().mapToDouble(price -> price.costOf(paid)).findFirst();
  }

  public double totalCost() {
    return BigDecimal.valueOf(cost().orElse(0))
        .add(BigDecimal.valueOf(judgeCost().orElse(0)))
        .doubleValue();
  }

  public boolean isCostPartial() {
    return (spec().price().isEmpty() && reportedCost().isPresent())
        ? tokens().anyMatch(tokens -> tokens.used() != null && tokens.reportedCost() == null)
        : paidUsage().isPartial();
  }

  private OptionalDouble reportedCost() {
    return tokens()
        .flatMap(tokens -> Stream.ofNullable(tokens.reportedCost()))
        .mapToDouble(cost -> cost)
        .reduce(Double::sum);
  }

  private Stream<Tokens> tokens() {
    return trials.stream().map(trial -> trial.work().tokens());
  }
}
