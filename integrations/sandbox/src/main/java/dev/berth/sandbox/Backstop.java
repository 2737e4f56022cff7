package dev.berth.sandbox;

import dev.berth.eval.fault.InfrastructureException;
import dev.berth.sandbox.internal.pool.Child;
import dev.berth.sandbox.internal.wire.Message;
import java.time.Duration;
import java.util.Optional;

/**
 * Waits for a child during one call, and covers what the child's own watchdog cannot see: time that
 * goes into collecting a nearly full heap, which is the script's doing, and a frozen process, which
 * is not.
 */
final class Backstop {
  private static final Duration POLL = Duration.ofSeconds(1);
  private static final int POLLS_UNTIL_FROZEN = 60;

  private final Child child;
  private final ScriptClock clock;
  private final Duration allowance;
  private Optional<Duration> first = Optional.empty();

  Backstop(Child child, ScriptClock clock, Duration timeout) {
    this.child = child;
    this.clock = clock;
    // Generous, since the process's time includes that of its compilers.
    allowance = timeout.multipliedBy(3).plusSeconds(30);
  }

  /** Returns the next message, or empty if the script has used far more than its time. */
  Optional<Message> next() throws Exception {
    Optional<Duration> last = Optional.empty();
    for (int still = 0; still < POLLS_UNTIL_FROZEN; ) {
      Optional<Message> message = clock.receive(POLL);
      if (message.isPresent()) {
        return message;
      }
      Optional<Duration> used = child.processorTime();
      if (used.isPresent()) {
        first = first.or(() -> used);
        if (used.get().minus(first.orElseThrow()).compareTo(allowance) > 0) {
          return Optional.empty();
        }
        still = used.equals(last) ? still + 1 : 0;
        last = used;
      }
    }
    throw new InfrastructureException("the code sandbox froze");
  }
}
