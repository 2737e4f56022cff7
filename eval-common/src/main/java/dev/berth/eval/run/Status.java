package dev.berth.eval.run;

/** Where a trial stands. More may be added, so give a switch a default. */
public enum Status {
  /** The agent's work is stored and has no verdict yet. Summaries count it as unscored. */
  SUBMITTED,
  /** The submission was verified, even if the agent hit a limit. */
  SCORED,
  /** The agent handed in nothing. It counts as 0. */
  AGENT_FAILED,
  /**
   * Something failed, and Berth does not know that the agent is at fault. It is outside the mean,
   * and tried again on resume.
   */
  UNSCORED
}
