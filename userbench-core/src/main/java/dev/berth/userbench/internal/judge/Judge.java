package dev.berth.userbench.internal.judge;

import dev.berth.eval.fault.InputException;
import dev.berth.eval.score.NoVerdictException;
import java.util.Set;

/** Labels messages. It is safe for use from many threads. */
public interface Judge {
  /** Returns the name that is stored with every verdict. */
  String id();

  /** Says how it labels, with a version that changes whenever its labels could. */
  String method();

  /**
   * Labels a message.
   *
   * @throws NoVerdictException if it cannot, with the evidence
   */
  Verdict label(Exchange exchange, Scoring scoring);

  /** As {@link #label}, for a real message, whose label is worth keeping for other runs. */
  default Verdict labelGold(Exchange exchange, Scoring scoring) {
    return label(exchange, scoring);
  }

  /**
   * Fails early if no verdict could be reached.
   *
   * @throws InputException saying what is missing
   */
  default void requireReady() {}

  /** Returns the environment variables that hold its key. */
  default Set<String> secretVariables() {
    return Set.of();
  }
}
