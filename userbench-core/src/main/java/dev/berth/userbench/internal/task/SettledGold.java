package dev.berth.userbench.internal.task;

import dev.berth.eval.score.Reward;
import dev.berth.userbench.internal.judge.Verdict;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The one label that a real message has within a run. A cache cannot ensure that, since there may
 * be none, or it may be wiped, or be another when the run is resumed.
 */
final class SettledGold {
  private final List<Reward> stored;
  private @Nullable Verdict label;

  /** Takes the rewards that the run already holds for the task. A label in them stands. */
  SettledGold(List<Reward> stored) {
    this.stored = stored;
  }

  synchronized Verdict orAsk(Supplier<Verdict> judge) {
    if (label == null) {
      label = stored.stream()
          .flatMap(reward -> Labels.in(reward).stream())
          .map(Labels::real)
          .findFirst()
          .orElseGet(judge);
    }
    return label;
  }
}
