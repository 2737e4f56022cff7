package dev.berth.langchain4j.internal.gateway;

import dev.berth.eval.agent.Trace;
import dev.berth.eval.fault.InfrastructureException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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

  // The requests from before the submission that have had nothing, with no other reply since.
  private final Set<Long> owedSince = new HashSet<>();

  Health(Trace trace, BooleanSupplier submitted) {
    this.trace = trace;
    this.submitted = submitted;
  }

  /** Notes that a request is about to be made, and returns its moment. */
  synchronized long asking() {
    long now = System.nanoTime();
    if (!submitted.getAsBoolean()) {
      owedSince.add(now);
    }
    return now;
  }

  /** Notes that a request has ended, or at least begun its reply. */
  synchronized void heardFrom(long askedAt) {
    owedSince.remove(askedAt);
  }

  /**
   * Returns whether a failure would matter: the agent has not submitted, or did so for want of a
   * reply.
   */
  synchronized boolean matters() {
    return !submitted.getAsBoolean() || !owedSince.isEmpty();
  }

  synchronized void failed(int messages, InfrastructureException cause) {
    if (matters()) {
      standing.add(new Failure(System.nanoTime(), messages, cause));
    }
  }

  /** A reply mends nothing once the agent has handed in its work without it. */
  synchronized void answered(long askedAt, int messages) {
    owedSince.removeIf(earlier -> earlier - askedAt <= 0);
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
