package dev.berth.eval.run;

/**
 * What a trial comes to if its agent throws, or its command fails, before it has handed in an
 * answer or reached a limit.
 */
public enum Crashes {
  /** The default. The trial is unscored, and a resume runs it again. */
  UNSCORED,
  /**
   * The crash is the agent's fault, and the files that it left are scored. That holds for crashes
   * already stored too: a trial's first crash replaces whatever it came to when it was run again.
   */
  FAIL
}
