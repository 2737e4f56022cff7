package dev.berth.eval.internal;

/** The names in a run's folder that more than one package needs. */
public final class RunFiles {
  public static final String PLAN = "run.json";
  public static final String REPORT = "report.html";
  public static final String COMPARISON = "comparison.html";

  /** The fact of a setup that holds the digests of an agent's own programs and scripts. */
  public static final String SCRIPTS_FACT = "scripts";

  private RunFiles() {}
}
