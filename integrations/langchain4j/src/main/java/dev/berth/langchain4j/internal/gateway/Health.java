package dev.berth.langchain4j.internal.gateway;

import dev.berth.eval.agent.Trace;
import dev.berth.eval.fault.InfrastructureException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * What a trial has seen of its provider. A failure stands until a later request with as long a
 * conversation is answered, which is how an agent's own retry looks. One that stands when the trial
 * ends leaves it unscored.
 */
final class Health {
  private record Failure(long at, int messages, InfrastructureException cause) {}

  private final Trace trace;
  private final BooleanSupplier submitted;
  private final List<Failure> standing = new ArrayList<>();
  private long givenBackUntil = System.nanoTime();
  private boolean isOver;

  Health(Trace trace, BooleanSupplier submitted) {
    this.trace = trace;
    this.submitted = submitted;
  }

  synchronized void failed(int messages, InfrastructureException cause) {
    if (!submitted.getAsBoolean()) {
      standing.add(new Failure(System.nanoTime(), messages, cause));
    }
  }

  /** A reply mends nothing once the agent has handed in its work without it. */
  synchronized void answered(long askedAt, int messages) {
    if (!isOver && !submitted.getAsBoolean()) {
      standing.removeIf(failure -> failure.at - askedAt < 0 && failure.messages <= messages);
    }
  }

  /**
   * Gives back the time from a start until a wait from now is over, but no moment twice, since
   * requests overlap.
   */
  synchronized void giveBack(long start, Duration wait) {
    long from = start - givenBackUntil > 0 ? start : givenBackUntil;
    long until = System.nanoTime() + wait.toNanos();
    if (until - from > 0) {
      trace.giveBack(Duration.ofNanos(until - from));
      givenBackUntil = until;
    }
  }

  synchronized void agentIsGone() {
    isOver = true;
  }

  /** Returns a failure that stops the run if there is one, or else the latest. */
  synchronized Optional<InfrastructureException> outage() {
    return standing.stream()
        .map(Failure::cause)
        .reduce((one, later) -> one.isFatal() ? one : later);
  }
}
