package dev.berth.eval.agent;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Token counts. Input includes cached input. A count that a provider left out is not taken for 0.
 */
public final class Usage {
  private final long inputTokens;
  private final long cachedTokens;
  private final long outputTokens;
  private final boolean partial;

  private Usage(long inputTokens, long cachedTokens, long outputTokens, boolean partial) {
    checkArgument(
        0 <= cachedTokens && cachedTokens <= inputTokens && outputTokens >= 0,
        "token counts must be 0 or more, with cached at most input; got input %s, cached %s, output %s",
        inputTokens,
        cachedTokens,
        outputTokens);
    this.inputTokens = inputTokens;
    this.cachedTokens = cachedTokens;
    this.outputTokens = outputTokens;
    this.partial = partial;
  }

  public static Usage of(long inputTokens, long outputTokens) {
    return new Usage(inputTokens, 0, outputTokens, false);
  }

  /** The usage of a reply that reported none. Any total that includes it is partial. */
  public static Usage unknown() {
    return new Usage(0, 0, 0, true);
  }

  /** Says how many of the input tokens came from a cache. */
  public Usage withCachedTokens(long cachedTokens) {
    return new Usage(inputTokens, cachedTokens, outputTokens, partial);
  }

  public Usage plus(Usage other) {
    return new Usage(
        inputTokens + other.inputTokens,
        cachedTokens + other.cachedTokens,
        outputTokens + other.outputTokens,
        partial || other.partial);
  }

  public long inputTokens() {
    return inputTokens;
  }

  public long cachedTokens() {
    return cachedTokens;
  }

  public long outputTokens() {
    return outputTokens;
  }

  /** Returns whether some counts are unknown, so that these are only lower bounds. */
  public boolean isPartial() {
    return partial;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Usage that
        && inputTokens == that.inputTokens
        && cachedTokens == that.cachedTokens
        && outputTokens == that.outputTokens
        && partial == that.partial;
  }

  @Override
  public int hashCode() {
    return Objects.hash(inputTokens, cachedTokens, outputTokens, partial);
  }

  @Override
  public String toString() {
    return (partial ? "at least " : "") + inputTokens + " tokens in (" + cachedTokens + " cached), "
        + outputTokens + " out";
  }
}
