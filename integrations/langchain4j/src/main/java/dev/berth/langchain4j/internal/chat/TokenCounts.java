package dev.berth.langchain4j.internal.chat;

import com.google.common.primitives.Ints;
import dev.berth.eval.agent.Usage;
import dev.langchain4j.model.output.TokenUsage;
import org.jspecify.annotations.Nullable;

/** Token counts in which input includes cached input, and output includes reasoning. */
public final class TokenCounts extends TokenUsage {
  private final Usage usage;

  public TokenCounts(Usage usage) {
    super(Ints.saturatedCast(usage.inputTokens()), Ints.saturatedCast(usage.outputTokens()));
    this.usage = usage;
  }

  /**
   * Takes a provider's counts, of which any may be missing. Some count reasoning only in the total.
   */
  public static Usage of(
      @Nullable Long input,
      @Nullable Long cached,
      @Nullable Long written,
      @Nullable Long output,
      @Nullable Long total) {
    long in = known(input);
    long read = Math.min(in, known(cached));
    Usage usage = Usage.of(in, Math.max(known(output), input == null ? 0 : known(total) - in))
        .withCachedTokens(read)
        .withCacheWriteTokens(Math.min(in - read, known(written)));
    // No prompt has 0 tokens: that is a server's way of not counting.
    boolean whole = in > 0 && (output != null || total != null);
    return whole ? usage : usage.plus(Usage.unknown());
  }

  private static long known(@Nullable Long count) {
    return count == null ? 0 : Math.max(0, Math.min(count, Integer.MAX_VALUE));
  }

  /**
   * Reads any adapter's counts. Each keeps cached tokens in a subclass of its own, which need not
   * be on the class path.
   */
  static Usage read(@Nullable TokenUsage counts) {
    if (counts instanceof TokenCounts own) {
      return own.usage;
    } else if (counts == null) {
      return Usage.unknown();
    }
    Long input = count(counts.inputTokenCount());
    Long output = count(counts.outputTokenCount());
    long read = known(count(property(counts, "cacheReadInputTokens")));
    long written = known(count(property(counts, "cacheCreationInputTokens")));
    if (input != null && read + written > 0) {
      return of(input + read + written, read, written, output, null);
    }
    long cached = known(count(property(property(counts, "inputTokensDetails"), "cachedTokens")))
        + known(count(property(counts, "cachedContentTokenCount")));
    return of(input, cached, null, output, count(counts.totalTokenCount()));
  }

  private static @Nullable Long count(@Nullable Object value) {
    return value instanceof Number number ? number.longValue() : null;
  }

  private static @Nullable Object property(@Nullable Object holder, String name) {
    try {
      return holder == null ? null : holder.getClass().getMethod(name).invoke(holder);
    } catch (ReflectiveOperationException e) {
      return null;
    }
  }
}
