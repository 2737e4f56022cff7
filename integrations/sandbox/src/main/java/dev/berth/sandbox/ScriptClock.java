package dev.berth.sandbox;

import com.google.common.collect.Comparators;
import dev.berth.eval.agent.Trace;
import dev.berth.sandbox.internal.pool.Child;
import dev.berth.sandbox.internal.wire.Message;
import java.time.Duration;
import java.util.Optional;

/**
 * Counts one call's waits for its child against the trial's time limit, but only as far as the
 * child was computing. The rest is the load on the host, which must not become the agent's zero.
 */
final class ScriptClock implements AutoCloseable {
  private static final Duration LONGEST_WAIT = Duration.ofDays(1);

  /** The system is slow to tell a process's time, so it is not asked at every message. */
  private static final Duration CHARGE_EVERY = Duration.ofMillis(250);

  private final Trace trace;
  private final Child child;
  private Optional<Duration> usedBefore;
  private Duration waited = Duration.ZERO;

  ScriptClock(Trace trace, Child child) {
    this.trace = trace;
    this.child = child;
    usedBefore = child.processorTime();
  }

  /** As {@link Child#receive}, and throws if the trial has reached a limit. */
  Optional<Message> receive(Duration wait) throws Exception {
    if (waited.compareTo(CHARGE_EVERY) >= 0) {
      charge();
    }
    long start = System.nanoTime();
    try {
      return trace.awaitHost(LONGEST_WAIT, () -> child.receive(wait));
    } finally {
      waited = waited.plusNanos(System.nanoTime() - start);
    }
  }

  private void charge() {
    Optional<Duration> used = child.processorTime();
    Duration computed = usedBefore
        .flatMap(before -> used.map(now -> now.minus(before)))
        .filter(time -> !time.isNegative())
        .orElse(waited);
    trace.charge(Comparators.min(waited, computed));
    usedBefore = used;
    waited = Duration.ZERO;
  }

  @Override
  public void close() {
    charge();
  }
}
