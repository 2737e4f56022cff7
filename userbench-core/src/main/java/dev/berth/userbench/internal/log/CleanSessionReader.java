package dev.berth.userbench.internal.log;

import java.io.IOException;
import java.util.List;
import java.util.Set;

/** Upstream's own {@code clean_sessions.jsonl} and train pools: one session a line, as turns. */
final class CleanSessionReader extends LogReader {
  static final Set<String> FIELDS =
      Set.of("turns", "session_id", "sid", "user", "repo", "start_time", "ts");

  CleanSessionReader(Reading reading, SessionSink sink) {
    super(reading, sink);
  }

  static boolean recognises(LogRecord record) {
    return record.value("turns") instanceof List
        && !record.text("session_id", "sid").isEmpty();
  }

  @Override
  void read(LogRecord session) throws IOException {
    for (LogRecord turn : session.objects("turns")) {
      // A blank turn is kept, since it counts towards the indices in point ids.
      addExported(roleOf(turn), turn.text("text"), turn.time("ts"));
    }
    endSession(new SessionSink.Header(
        session.text("session_id", "sid"),
        session.text("user"),
        session.text("repo"),
        session.time("start_time", "ts")));
  }
}
