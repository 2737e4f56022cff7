package dev.berth.eval.agent;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNullElse;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Token counts. Input includes what was read from a cache or written to one. A count that a
 * provider left out is not taken for 0.
 */
public final class Usage {
  private final long inputTokens;
  private final long cachedTokens;
  private final long cacheWriteTokens;
  private final long outputTokens;
  private final boolean partial;
  private final @Nullable Usage estimate;

  private Usage(
      long inputTokens,
      long cachedTokens,
      long cacheWriteTokens,
      long outputTokens,
      boolean partial,
      @Nullable Usage estimate) {
    checkArgument(
        0 <= cachedTokens && cachedTokens <= inputTokens && outputTokens >= 0,
        "token counts must be 0 or more, with cached at most input; got input %s, cached %s, output %s",
        inputTokens,
        cachedTokens,
        outputTokens);
    checkArgument(
        0 <= cacheWriteTokens && cacheWriteTokens <= inputTokens - cachedTokens,
        "the tokens written to a cache must be from 0 to the %s of the input that were not read from it; got %s",
        inputTokens - cachedTokens,
        cacheWriteTokens);
    this.inputTokens = inputTokens;
    this.cachedTokens = cachedTokens;
    this.cacheWriteTokens = cacheWriteTokens;
    this.outputTokens = outputTokens;
    this.partial = partial;
    this.estimate = estimate;
  }

  public static Usage of(long inputTokens, long outputTokens) {
    return new Usage(inputTokens, 0, 0, outputTokens, false, null);
  }

  /** The usage of a reply that reported none. Any total that includes it is partial. */
  public static Usage unknown() {
    return new Usage(0, 0, 0, 0, true, null);
  }

  /** Says how many of the input tokens came from a cache. */
  public Usage withCachedTokens(long cachedTokens) {
    return new Usage(inputTokens, cachedTokens, cacheWriteTokens, outputTokens, partial, estimate);
  }

  /** Says how many of the input tokens were written to a cache, which has a price of its own. */
  public Usage withCacheWriteTokens(long cacheWriteTokens) {
    return new Usage(inputTokens, cachedTokens, cacheWriteTokens, outputTokens, partial, estimate);
  }

  /**
   * Marks the counts as partial, and says what a cost cap is to charge in their place, as for a
   * reply that was cut off before its counts came. The estimate is never stored, shown or compared.
   */
  public Usage withEstimate(Usage estimate) {
    return new Usage(inputTokens, cachedTokens, cacheWriteTokens, outputTokens, true, estimate);
  }

  /** Returns the {@linkplain #withEstimate estimate}, or these counts if there is none. */
  public Usage orEstimate() {
    return requireNonNullElse(estimate, this);
  }

  public Usage plus(Usage other) {
    return new Usage(
        inputTokens + other.inputTokens,
        cachedTokens + other.cachedTokens,
        cacheWriteTokens + other.cacheWriteTokens,
        outputTokens + other.outputTokens,
        partial || other.partial,
        estimate == null && other.estimate == null ? null : orEstimate().plus(other.orEstimate()));
  }

  public long inputTokens() {
    return inputTokens;
  }

  public long cachedTokens() {
    return cachedTokens;
  }

  public long cacheWriteTokens() {
    return cacheWriteTokens;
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
        && cacheWriteTokens == that.cacheWriteTokens
        && outputTokens == that.outputTokens
        && partial == that.partial;
  }

  @Override
  public int hashCode() {
    return Objects.hash(inputTokens, cachedTokens, cacheWriteTokens, outputTokens, partial);
  }

  @Override
  public String toString() {
    return (partial ? "at least " : "") + inputTokens + " tokens in (" + cachedTokens + " cached"
        + (cacheWriteTokens == 0 ? "" : ", " + cacheWriteTokens + " written to the cache") + "), "
        + outputTokens + " out";
  }
}
