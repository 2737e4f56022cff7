package dev.berth.eval.run;

import dev.berth.eval.agent.Usage;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a run to its cost cap, by starting no more trials. Those under way are let finish: cutting
 * them would waste what they have cost, and leave a sample of the quick ones.
 */
final class Brake {
  private final Optional<Price> price;
  private final OptionalDouble maxCost;
  private Usage paid;
  private @Nullable String reason;

  Brake(Run soFar, OptionalDouble maxCost) {
    this.maxCost = maxCost;
    price = soFar.spec().price();
    paid = soFar.trials().stream().map(Trial::paidUsage).reduce(Tokens.ZERO, Usage::plus);
  }

  /** Returns why no agent may be started. */
  synchronized Optional<String> reason() {
    if (reason == null
        && maxCost.isPresent()
        && price.orElseThrow().costOf(paid) >= maxCost.getAsDouble()) {
      reason = "the cost has reached the cap";
    }
    return stoppedFor();
  }

  /** Returns why a trial was held back. */
  synchronized Optional<String> stoppedFor() {
    return Optional.ofNullable(reason);
  }

  /** Counts a try that has just been played. */
  synchronized void played(Trial trial) {
    paid = paid.plus(trial.paidUsage());
    boolean uncounted = trial
        .usage()
        .map(Usage::isPartial)
        .orElse(trial.status() != Status.AGENT_FAILED && trial.work().submission() != null);
    if (reason == null && maxCost.isPresent() && uncounted) {
      reason = "the cost cap cannot be kept, since the agent did not report all its tokens";
    }
  }
}
