package dev.berth.userbench.internal.transcript;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The times in logs and train indexes. */
public final class Times {
  private static final String USUAL_FORM = "0000-00-00T00:00:00.000";
  private static final int SECONDS_END = USUAL_FORM.indexOf('.');
  // As strftime's %z writes it.
  private static final Pattern BASIC_OFFSET = Pattern.compile("([+-]\\d\\d)(\\d\\d)$");

  private Times() {}

  /** Reads ISO 8601, with UTC for a time that has no zone; null for anything else. */
  public static @Nullable Instant parse(@Nullable Object value) {
    if (!(value instanceof String written)) {
      return null;
    }
    try {
      // Nearly every record has such a time, and the general parser is many times slower.
      if (hasUsualForm(written)) {
        return usual(written);
      }
      String extended =
          BASIC_OFFSET.matcher(written.strip().replace(' ', 'T')).replaceFirst("$1:$2");
      TemporalAccessor time = DateTimeFormatter.ISO_DATE_TIME.parseBest(
          extended, OffsetDateTime::from, LocalDateTime::from);
      return time instanceof LocalDateTime local
          ? local.toInstant(ZoneOffset.UTC)
          : Instant.from(time);
    } catch (DateTimeException e) {
      return null;
    }
  }

  private static boolean hasUsualForm(String time) {
    if (!time.endsWith("Z")
        || (time.length() != USUAL_FORM.length() + 1 && time.length() != SECONDS_END + 1)) {
      return false;
    }
    for (int i = 0; i < time.length() - 1; i++) {
      char found = time.charAt(i);
      if (USUAL_FORM.charAt(i) != ('0' <= found && found <= '9' ? '0' : found)) {
        return false;
      }
    }
    return true;
  }

  private static Instant usual(String time) {
    int millis = time.length() > USUAL_FORM.length() ? number(time, 20, 23) : 0;
    return LocalDateTime.of(
            number(time, 0, 4),
            number(time, 5, 7),
            number(time, 8, 10),
            number(time, 11, 13),
            number(time, 14, 16),
            number(time, 17, SECONDS_END),
            millis * 1_000_000)
        .toInstant(ZoneOffset.UTC);
  }

  private static int number(String digits, int start, int end) {
    int number = 0;
    for (int i = start; i < end; i++) {
      number = 10 * number + digits.charAt(i) - '0';
    }
    return number;
  }

  /** The leak rule: a train session may be shown only if it is known to end before the cut. */
  public static boolean isBefore(@Nullable Instant start, @Nullable Instant end, Instant cut) {
    return start != null && end != null && start.isBefore(cut) && end.isBefore(cut);
  }
}
