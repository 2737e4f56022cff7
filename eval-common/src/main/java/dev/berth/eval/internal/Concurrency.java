package dev.berth.eval.internal;

import static com.google.common.base.Preconditions.checkArgument;

/** How many trials are run or verified at once. */
public final class Concurrency {
  public static final int DEFAULT = 4;
  public static final int MAX_IN_ONE_JVM = 1024;

  private Concurrency() {}

  public static void check(int concurrency, int most) {
    checkArgument(
        0 < concurrency && concurrency <= most,
        "concurrency must be from 1 to %s, got %s",
        most,
        concurrency);
  }
}
