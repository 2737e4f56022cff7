package dev.berth.eval.agent;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * When a trial's time is up. Its {@link Trace} guards it.
 *
 * <p>A short pause of this process is given back. A long one is not, since an agent that is another
 * program works on meanwhile, and nobody can say how much time it has had.
 */
final class Deadline {
  private static final int SHORT_PAUSES_IN_A_LIMIT = 10;

  private final Pauses pauses;
  private final Pauses.Reading start;
  private final long longestShortPause;
  private long allowedNanos;
  private Pauses.@Nullable Reading end;

  Deadline(Duration limit, Pauses pauses) {
    this.pauses = pauses;
    start = pauses.watch();
    allowedNanos = limit.toNanos();
    longestShortPause = allowedNanos / SHORT_PAUSES_IN_A_LIMIT;
  }

  void move(long nanos) {
    allowedNanos += nanos;
  }

  void stop() {
    if (end == null) {
      end = pauses.read();
      pauses.unwatch();
    }
  }

  /** Returns zero once the time is up. */
  Duration left() {
    Pauses.Reading now = now();
    long paused = now.pausedNanos() - start.pausedNanos();
    long used = now.nanos() - start.nanos() - (paused > longestShortPause ? 0 : paused);
    return Duration.ofNanos(Math.max(0, allowedNanos - used));
  }

  /** Returns whether the pauses took too long to give back. */
  boolean hadLongPause() {
    return now().pausedNanos() - start.pausedNanos() > longestShortPause;
  }

  private Pauses.Reading now() {
    return end != null ? end : pauses.read();
  }
}
