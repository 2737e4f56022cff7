package dev.berth.eval.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.berth.eval.fault.InputException;
import dev.berth.eval.io.Disk;
import dev.berth.eval.io.Json;
import dev.berth.eval.io.TextFile;
import dev.berth.eval.score.Reward;
import dev.berth.eval.score.Submission;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Shrinks logged trials to what a run keeps in memory: their counts, and the place of their line.
 * The rest is read from that line when it is asked for. Rewards, short answers and errors tend to
 * repeat, so each is kept once, for as long as there is room.
 *
 * <p>That room is about 4 million characters.
 */
final class LogIndex {
  private static final int MOST_SHARED_CHARS = 4 << 20;
  private static final int CHARS_FOR_AN_ENTRY = 50;
  private static final int LONGEST_KEPT_ANSWER = 1000;

  private final Path file;
  private final TrialJson json;
  private final Map<String, TrialRecord.Verdict> verdicts = new HashMap<>();
  private final Map<String, Work.Stored> answers = new HashMap<>();
  private final Map<String, String> errors = new HashMap<>();
  private int room = MOST_SHARED_CHARS;
  // Callers tend to ask for several parts of one trial in a row.
  private volatile @Nullable Reread lastRead;

  private record Reread(Line line, TrialRecord trial) {}

  LogIndex(Path file, TrialJson json) {
    this.file = file;
    this.json = json;
  }

  /** Returns an equal trial, whose line has this text between these offsets. */
  TrialRecord entry(TrialRecord trial, Plan.Entry task, String text, long start, long end) {
    Line line = new Line(start, Math.toIntExact(end - start), text.hashCode());
    Work work = trial.work();
    return new TrialRecord(
        task.id(),
        trial.attempt(),
        task.tags().equals(trial.tags()) ? task.tags() : trial.tags(),
        trial.status(),
        new Work(
            () -> line.read().work().instruction().get(),
            () -> line.read().work().shown().get(),
            work.submission() == null ? null : submission(work.submission(), line),
            () -> line.read().work().steps().get(),
            work.tokens().equals(Tokens.NONE) ? Tokens.NONE : work.tokens(),
            work.toolCalls(),
            work.limit(),
            shared(work.agentError()),
            work.timing(),
            tries(work.tries(), line)),
        trial.reward().map(reward -> verdict(reward, line)).orElse(null),
        shared(trial.error()),
        trial.errorDetails().isEmpty() ? Map.of() : trial.errorDetails(),
        false);
  }

  private static Tries tries(Tries whole, Line line) {
    return whole.firstCrash() == null
        ? (whole.equals(Tries.FIRST) ? Tries.FIRST : whole)
        : new Tries(whole.fault(), whole.reruns(), () -> line.read().firstCrash());
  }

  private Work.Stored submission(Work.Stored whole, Line line) {
    String answer = whole.answer().get();
    Work.Stored kept = whole.isOnlyText() && answer.length() <= LONGEST_KEPT_ANSWER
        ? share(answers, answer, Work.Stored.of(Submission.of(answer)))
        : null;
    return kept != null
        ? kept
        : new Work.Stored(
            () -> line.read().answer().orElseThrow(),
            whole.isOnlyText(),
            () -> line.read().submission().orElseThrow());
  }

  private TrialRecord.Verdict verdict(Reward reward, Line line) {
    // As text, since equal rewards may differ in the order of their parts.
    String text =
        Json.write(List.of(reward.value(), reward.parts(), reward.findings(), reward.details()));
    TrialRecord.Verdict kept = share(verdicts, text, TrialRecord.Verdict.of(reward));
    return kept != null
        ? kept
        : new TrialRecord.Verdict(reward.value(), () -> line.read().reward().orElseThrow());
  }

  private @Nullable String shared(@Nullable String error) {
    String kept = error == null ? null : share(errors, error, error);
    return kept != null ? kept : error;
  }

  /** Returns the one value for this text, or null if it is new and there is no room. */
  private synchronized <T> @Nullable T share(Map<String, T> values, String text, T value) {
    T known = values.get(text);
    if (known != null || text.length() + CHARS_FOR_AN_ENTRY > room) {
      return known;
    }
    room -= text.length() + CHARS_FOR_AN_ENTRY;
    values.put(text, value);
    return value;
  }

  private final class Line {
    private final long start;
    private final int length;
    private final int hash;

    Line(long start, int length, int hash) {
      this.start = start;
      this.length = length;
      this.hash = hash;
    }

    TrialRecord read() {
      Reread last = lastRead;
      if (last == null || last.line != this) {
        last = new Reread(this, parse());
        lastRead = last;
      }
      return last.trial;
    }

    private TrialRecord parse() {
      byte[] bytes = new byte[length];
      try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
        if (in.length() >= start + length) {
          in.seek(start);
          in.readFully(bytes);
        }
      } catch (IOException e) {
        throw Disk.unreadable(file, e);
      }
      String text = TextFile.withoutMark(new String(bytes, UTF_8));
      if (text.hashCode() != hash) {
        throw new InputException(file + ": has changed since the run was read; open the run again");
      }
      return json.read(file + ", at byte " + start, text);
    }
  }
}
