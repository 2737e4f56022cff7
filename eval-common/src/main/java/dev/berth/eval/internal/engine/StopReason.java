package dev.berth.eval.internal.engine;

import java.util.Optional;
import java.util.stream.Stream;

/**
 * A reason for ending a run early that is wholly in Berth's words. Any other passes on the words of
 * a fault, which may quote a task or an answer.
 */
public enum StopReason {
  INTERRUPTED("it was interrupted"),
  CAP_REACHED("the cost has reached the cap"),
  SHARE_SPENT("a batch has spent its share of what the cost cap leaves"),
  AGENT_UNPRICED("the cost cap cannot be kept, since the agent's tokens have no price"),
  JUDGE_UNPRICED("the cost cap cannot be kept, since the judge's tokens have no price"),
  AGENT_UNREPORTED("the cost cap cannot be kept, since the agent did not report all its tokens"),
  JUDGE_UNREPORTED("the cost cap cannot be kept, since the judge did not report all its tokens");

  private final String words;

  StopReason(String words) {
    this.words = words;
  }

  /** Reads a reason back from a run, which stores only its words. */
  public static Optional<StopReason> parse(String stored) {
    return Stream.of(values()).filter(reason -> reason.words.equals(stored)).findFirst();
  }

  String words() {
    return words;
  }
}
