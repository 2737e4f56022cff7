package dev.berth.userbench.internal.log;

import static java.util.stream.Collectors.joining;

import dev.berth.eval.io.Text;
import dev.berth.userbench.internal.transcript.Role;
import dev.berth.userbench.internal.transcript.Words;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the records of one file, in one agent's format. */
abstract class LogReader {
  private final Reading reading;
  private final SessionSink sink;
  private final List<LogTurn> pending = new ArrayList<>();
  private Repeats repeats = new Repeats();
  private boolean isInterrupted;

  LogReader(Reading reading, SessionSink sink) {
    this.reading = reading;
    this.sink = sink;
  }

  abstract void read(LogRecord record) throws IOException;

  /**
   * Passes on the turns of the last record. Doing so in one place keeps the JIT from compiling the
   * sink into every method that finds a turn.
   */
  final void flush() throws IOException {
    for (LogTurn turn : pending) {
      sink.add(cleaned(turn));
    }
    pending.clear();
    if (isInterrupted) {
      repeats.interrupt();
      isInterrupted = false;
    }
  }

  /** Finds whose a turn really is, and whether it is sent again. */
  private LogTurn cleaned(LogTurn raw) {
    String text = raw.text();
    Role role = raw.role();
    if (HarnessText.isInterruption(text)) {
      repeats.interrupt();
    }
    if (role == Role.DEVELOPER) {
      text = UserText.query(text);
      role = UserText.role(text);
    } else if (!isCorrected()) {
      role = UserText.upstreamsRole(role, text);
    }
    boolean isRepeat = isCorrected()
        && repeats.add(role, text, raw.kind() == LogTurn.Kind.ASIDE)
        && raw.kind() == LogTurn.Kind.USUAL;
    return new LogTurn(role, text, raw.time(), isRepeat ? LogTurn.Kind.REPEAT : raw.kind());
  }

  /** Ends the file. */
  void finish() throws IOException {}

  final boolean isCorrected() {
    return reading == Reading.CORRECTED;
  }

  /** Returns what is known of the current session's repeated messages. */
  final Repeats repeats() {
    return repeats;
  }

  /** Notes that the agent was stopped after the turns that have been added so far. */
  final void interrupt() {
    isInterrupted = true;
  }

  final void endSession(SessionSink.Header header) throws IOException {
    flush();
    repeats = new Repeats();
    sink.end(header);
  }

  final void dropAutomatedSession() throws IOException {
    pending.clear();
    repeats = new Repeats();
    sink.drop("run by a script or by another agent");
  }

  /** Adds a turn, unless it is blank. */
  final void add(Role role, String text, @Nullable Instant time) {
    String stripped = Words.strip(text);
    if (!stripped.isEmpty()) {
      pending.add(new LogTurn(role, stripped, time, LogTurn.Kind.USUAL));
    }
  }

  /** Adds what stands in a log as the person's message, with nothing to say that they typed it. */
  final void addUnmarked(String text, @Nullable Instant time) {
    add(isHarnessText(Words.strip(text)) ? Role.SYSTEM : Role.DEVELOPER, text, time);
  }

  /** Leaves to {@link UserText} what that knows, since it gives some of it other roles. */
  final boolean isHarnessText(String text) {
    if (!isCorrected() || !HarnessText.is(text) || UserText.role(text) != Role.DEVELOPER) {
      return false;
    }
    HarnessText.unknownWrapperOf(text)
        .ifPresent(name ->
            warn("a message that is all in <" + name + ">, which is taken for the harness's"));
    return true;
  }

  final void warn(String oddity) {
    if (isCorrected()) {
      sink.warn(oddity);
    }
  }

  /** Returns the role of an export's turn. Upstream knows a role only by its exact spelling. */
  final Role roleOf(LogRecord turn) {
    String name = isCorrected() ? Text.lower(Text.strip(turn.text("role"))) : turn.text("role");
    Role role = Role.ofJson(name);
    if (role == Role.METADATA && !name.equals("metadata")) {
      warn("a turn with the unknown role " + Text.quote(name) + ", which is never a target");
    }
    return role;
  }

  final void addAside(String text, @Nullable Instant time) {
    pending.add(new LogTurn(Role.DEVELOPER, text, time, LogTurn.Kind.ASIDE));
  }

  /** Adds a turn of an export, where only its text shows what the harness wrote. */
  final void addExported(Role role, String text, @Nullable Instant time) {
    String typed =
        isCorrected() && role == Role.DEVELOPER ? Words.strip(Prompts.withoutContext(text)) : "";
    pending.add(new LogTurn(
        Prompts.isGenerated(typed) || isHarnessText(typed) ? Role.SYSTEM : role,
        typed.isEmpty() ? text : typed,
        time,
        LogTurn.Kind.USUAL));
  }

  /** Adds a message's text, with its tool calls and results in their places. */
  final void addBlocks(Role role, List<LogRecord> blocks, @Nullable Instant time) {
    List<String> texts = new ArrayList<>();
    for (LogRecord block : blocks) {
      switch (block.type()) {
        case "text" -> texts.add(block.text("text"));
        case "tool_use" -> {
          addTexts(role, texts, time);
          texts.clear();
          add(
              Role.TOOL,
              ToolText.call(block.text("name"), block.text("id"), block.value("input")),
              time);
        }
        case "tool_result" -> addResult(block, content(block.value("content")), time);
        default -> noteOtherBlock(block);
      }
    }
    addTexts(role, texts, time);
  }

  /** Warns of text in a kind of block that is not read. */
  final void noteOtherBlock(LogRecord block) {
    if (!block.text("text").isEmpty()
        && !block.type().contains("thinking")
        && !block.type().contains("reasoning")) {
      warn("text in a block of the type " + Text.quote(block.type()) + ", which is left out");
    }
  }

  private void addTexts(Role role, List<String> texts, @Nullable Instant time) {
    String text = Words.strip(joined(texts));
    if (!text.isEmpty()) {
      addExported(role, text, time);
    }
  }

  final void addResult(LogRecord block, String content, @Nullable Instant time) {
    String label = block.flag("is_error") ? "ERROR" : "";
    add(Role.TOOL, ToolText.result(label, block.text("tool_use_id"), content), time);
  }

  /** Returns the text of what a tool gave back. */
  final String content(@Nullable Object content) {
    if (content instanceof List<?> blocks) {
      return joined(blocks.stream().map(this::part).toList());
    }
    return ToolText.shown(content);
  }

  private String part(@Nullable Object value) {
    LogRecord block = LogRecord.of(value);
    if (block.type().equals("text") || (isCorrected() && block.type().endsWith("put_text"))) {
      return block.text("text");
    }
    // Upstream writes out the base64, which is one word and so is never cut.
    return isCorrected() && block.type().endsWith("image") ? "[image]" : ToolText.shown(value);
  }

  static String joined(List<String> texts) {
    if (texts.size() < 2) {
      return texts.isEmpty() ? "" : texts.get(0);
    }
    return texts.stream().filter(text -> !text.isEmpty()).collect(joining("\n"));
  }

  static boolean startsWithAny(String text, List<String> prefixes) {
    for (String prefix : prefixes) {
      if (text.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
