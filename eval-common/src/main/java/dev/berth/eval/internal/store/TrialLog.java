package dev.berth.eval.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.berth.eval.agent.Step;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.io.ByteLines;
import dev.berth.eval.io.Disk;
import dev.berth.eval.io.Json;
import dev.berth.eval.io.JsonSyntaxException;
import dev.berth.eval.io.Text;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The append-only file of trials. The last line for a task and attempt stands. */
final class TrialLog implements AutoCloseable {
  /**
   * What a log holds.
   *
   * @param soundBytes its length without a last line that a killed writer left unfinished
   */
  record Content(StoredRun run, long soundBytes) {}

  // A kill loses nothing that was written. This bounds what a loss of power can, at little cost.
  private static final Duration SYNC_EVERY = Duration.ofSeconds(1);

  private static final int LARGE_TRIAL_CHARACTERS = 1 << 20;

  private final Object largeTrials = new Object();
  private final Path file;
  private final TrialJson json;
  private final Set<String> planned;
  private final LogIndex index;
  // Not a FileChannel, which closes for good when a writing thread is interrupted.
  private final RandomAccessFile out;
  private long length;
  private boolean broken;
  private long syncedAtNanos = System.nanoTime();

  /** Opens a log for appending after its sound part. */
  TrialLog(Path file, TrialJson json, Plan plan, long soundBytes) throws IOException {
    this.file = file;
    this.json = json;
    planned = plan.tasks().keySet();
    index = new LogIndex(file, json);
    out = new RandomAccessFile(file.toFile(), "rw");
    try {
      out.setLength(soundBytes);
      if (soundBytes > 0) {
        out.seek(soundBytes - 1);
        if (out.read() != '\n') {
          out.write('\n');
        }
      }
      length = out.getFilePointer();
    } catch (IOException e) {
      out.close();
      throw e;
    }
  }

  static Content read(Path file, TrialJson json, Plan plan) {
    TrialTable trials = new TrialTable(plan);
    LogIndex index = new LogIndex(file, json);
    long soundBytes = 0;
    if (Files.notExists(file)) {
      return new Content(trials.toRun(null), soundBytes);
    }
    try (InputStream in = Files.newInputStream(file)) {
      ByteLines lines = new ByteLines(in, Integer.MAX_VALUE);
      for (ByteLines.Line line = lines.next(); line != null; line = lines.next()) {
        String place = file + ":" + line.number();
        if (isCutShort(line)) {
          break;
        }
        String text = line.text().orElseThrow(() -> new InputException(place + ": not UTF-8 text"));
        if (!text.isBlank()) {
          TrialRecord trial = json.read(place, text);
          Plan.Entry task = plan.tasks().get(trial.taskId());
          if (task == null && plan.spec().isOpenEnded()) {
            task = addedTask(trials, trial.taskId(), place, text);
          }
          if (task == null || !plan.hasAttempt(trial.attempt())) {
            throw new InputException(place + ": attempt " + trial.attempt() + " at "
                + Text.quote(trial.taskId()) + " is not in this run's plan");
          }
          trials.put(index.entry(
              trial, task, text, soundBytes, line.endOffset() - (line.isEnded() ? 1 : 0)));
        }
        soundBytes = line.endOffset();
      }
    } catch (IOException e) {
      throw Disk.unreadable(file, e);
    }
    return new Content(trials.toRun(null), soundBytes);
  }

  private static Plan.@Nullable Entry addedTask(
      TrialTable trials, String id, String place, String line) {
    if (trials.added(id) == null) {
      PlanJson.Entry task = Json.read(place, line, PlanJson.Added.class).addedTask();
      if (task != null) {
        trials.add(InputException.at(place, task::read));
      }
    }
    return trials.added(id);
  }

  /** Returns whether this is the last line, and a killed writer left it unfinished. */
  private static boolean isCutShort(ByteLines.Line line) {
    // Only the last line can be, so no other is decoded twice.
    String text = line.isEnded() ? "" : line.text().orElse("");
    // Berth writes no CR, so a line with one is not its own, and may be the whole log.
    if (line.isEnded() || text.contains("}\r")) {
      return false;
    }
    try {
      return !(Json.parse(text) instanceof Map);
    } catch (JsonSyntaxException e) {
      return true;
    }
  }

  /** Stores a trial, and returns it with its large parts left on disk. */
  TrialRecord append(TrialRecord trial, Plan.Entry task) {
    if (!isLarge(trial)) {
      return appendNow(trial, task);
    }
    // Writing one takes several times its size, so they take turns.
    synchronized (largeTrials) {
      return appendNow(trial, task);
    }
  }

  private static boolean isLarge(TrialRecord trial) {
    long characters = trial.answer().orElse("").length();
    for (Step step : trial.work().steps().get()) {
      characters += step instanceof Step.Turn turn
          ? turn.text().length() + turn.reasoning().length()
          : 0;
    }
    return characters > LARGE_TRIAL_CHARACTERS;
  }

  private TrialRecord appendNow(TrialRecord trial, Plan.Entry task) {
    String line = json.write(trial);
    if (!planned.contains(task.id())) {
      // In the trial's own line, so that no kill or reader can find the one without the other.
      line = line.substring(0, line.length() - 1) + ","
          + Json.write(new PlanJson.Added(PlanJson.Entry.of(task))).substring(1);
    }
    byte[] bytes = (line + "\n").getBytes(UTF_8);
    long start = write(bytes);
    return index.entry(trial, task, line, start, start + bytes.length - 1);
  }

  /** Returns where the line starts. */
  private synchronized long write(byte[] line) {
    try {
      // After a failed write the file may end in half a line, which only the last line may be.
      if (broken) {
        throw new IOException("an earlier write failed");
      }
      out.write(line);
      if (System.nanoTime() - syncedAtNanos > SYNC_EVERY.toNanos()) {
        out.getFD().sync();
        syncedAtNanos = System.nanoTime();
      }
      length += line.length;
      return length - line.length;
    } catch (IOException e) {
      broken = true;
      throw RunFolder.cannotWrite(file, e);
    }
  }

  @Override
  public synchronized void close() throws IOException {
    try (out) {
      out.getFD().sync();
    }
  }
}
