package dev.berth.userbench.internal.judge;

/** The names that stand in when the user gives none. */
public final class JudgeNames {
  /** Upstream's judge. It is the default only for tasks whose text is public. */
  public static final String OF_PUBLISHED_TASKS = "gemini/gemini-3.1-pro-preview";

  /** No judge, so that nothing can be scored until one is named. */
  public static final String NONE = "";

  private JudgeNames() {}
}
