package dev.berth.userbench.internal.log;

import dev.berth.userbench.internal.transcript.Role;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** DataClaw's export: one session a line. */
final class DataClawReader extends LogReader {
  static final Set<String> FIELDS = Set.of("messages", "session_id", "project", "start_time");

  DataClawReader(Reading reading, SessionSink sink) {
    super(reading, sink);
  }

  static boolean recognises(LogRecord record) {
    return record.value("messages") instanceof List && record.value("session_id") != null;
  }

  @Override
  void read(LogRecord session) throws IOException {
    if (session.text("session_id").endsWith(":subagents")) {
      dropAutomatedSession();
      return;
    }
    for (LogRecord message : session.objects("messages")) {
      Instant time = message.time("timestamp", "ts");
      Role role = roleOf(message);
      if (role != Role.TOOL && role != Role.METADATA) {
        addBlocks(role, message.content(), time);
      }
      for (LogRecord use : message.objects("tool_uses")) {
        toolUse(use, time);
      }
    }
    endSession(new SessionSink.Header(
        session.text("session_id"), "", session.text("project"), session.time("start_time")));
  }

  private void toolUse(LogRecord use, @Nullable Instant time) {
    String name = use.text("tool", "name").isEmpty() ? "tool" : use.text("tool", "name");
    add(Role.TOOL, ToolText.call(name, use.text("id"), use.value("input")), time);
    Object output = use.value("output");
    if (output != null) {
      String text = content(output instanceof Map<?, ?> wrapped ? wrapped.get("text") : output);
      add(Role.TOOL, ToolText.result(name, use.text("id"), text), time);
    }
  }
}
