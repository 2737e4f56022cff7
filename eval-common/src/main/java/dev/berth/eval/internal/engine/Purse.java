package dev.berth.eval.internal.engine;

import java.math.BigDecimal;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * What may still be spent, by one run or by several. Safe for use from many threads.
 *
 * <p>Another JVM cannot ask, so its batch gets a {@linkplain #share share} of its own.
 */
public final class Purse {
  private final StopReason whenSpent;
  // Null without a cap. Exact, so that ten costs of 0.1 reach a cap of 1.
  private @Nullable BigDecimal left;
  private BigDecimal lent = BigDecimal.ZERO;
  private final BigDecimal granted;
  private @Nullable StopReason uncounted;

  private Purse(OptionalDouble amount, StopReason whenSpent) {
    this.whenSpent = whenSpent;
    granted = BigDecimal.valueOf(amount.orElse(0));
    left = amount.isPresent() ? granted : null;
  }

  public static Purse of(OptionalDouble cap) {
    return new Purse(cap, StopReason.CAP_REACHED);
  }

  static Purse ofBatch(OptionalDouble share) {
    return new Purse(share, StopReason.SHARE_SPENT);
  }

  public synchronized void subtract(double cost) {
    left = left == null ? null : left.subtract(BigDecimal.valueOf(cost));
  }

  synchronized void cannotCount(StopReason why) {
    if (uncounted == null) {
      uncounted = why;
    }
  }

  /** Returns why no more may be spent. */
  synchronized Optional<StopReason> refusal() {
    return left != null && left.signum() <= 0
        ? Optional.of(whenSpent)
        : Optional.ofNullable(uncounted);
  }

  synchronized OptionalDouble left() {
    return left == null ? OptionalDouble.empty() : OptionalDouble.of(left.doubleValue());
  }

  /**
   * Sets aside a fraction of what no other share holds, until it is {@linkplain #settle settled}.
   */
  synchronized Purse share(double fraction) {
    if (left == null) {
      return this;
    }
    Purse share =
        ofBatch(OptionalDouble.of(Math.max(0, left.subtract(lent).doubleValue() * fraction)));
    lent = lent.add(share.granted);
    return share;
  }

  /** Counts what a share has spent, and takes back the rest. No other thread may be using it. */
  synchronized void settle(Purse share) {
    if (left != null && share.left != null) {
      lent = lent.subtract(share.granted);
      left = left.subtract(share.granted.subtract(share.left));
      uncounted = uncounted != null ? uncounted : share.uncounted;
    }
  }
}
