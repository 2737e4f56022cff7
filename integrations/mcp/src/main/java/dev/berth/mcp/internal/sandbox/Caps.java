package dev.berth.mcp.internal.sandbox;

import static com.google.common.base.Preconditions.checkArgument;

/** The most memory and processes that a trial's sandbox may have. */
public record Caps(int megabytes, int processes) {
  public static final Caps DEFAULTS = new Caps(8192, 512);
  public static final int LEAST_MEGABYTES = 16;
  public static final int LEAST_PROCESSES = 8;
  public static final int MOST = 10_000_000;

  public Caps {
    checkArgument(
        LEAST_MEGABYTES <= megabytes && megabytes <= MOST,
        "the memory must be from %s to %s MB, got %s",
        LEAST_MEGABYTES,
        MOST,
        megabytes);
    checkArgument(
        LEAST_PROCESSES <= processes && processes <= MOST,
        "the processes must be from %s to %s, got %s",
        LEAST_PROCESSES,
        MOST,
        processes);
  }

  @Override
  public String toString() {
    return megabytes + " MB and " + processes + " processes";
  }
}
