package dev.berth.eval.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.io.Disk;
import dev.berth.eval.io.Text;
import dev.berth.eval.run.Run;
import dev.berth.eval.run.Trial;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The transcripts of some runs as JSONL for fine-tuning: each line has one trial's {@code messages}
 * and {@code tools}, and nothing of its verdict. It is immutable, and holds one transcript at a
 * time.
 *
 * <pre>{@code
 * ChatExport.of(run).minReward(1).write(Path.of("train.jsonl"))
 * }</pre>
 */
public final class ChatExport {
  private final List<Run> runs;
  private final double minReward;
  private final boolean allowsSecret;
  private final boolean forOpenAi;

  private ChatExport(List<Run> runs, double minReward, boolean allowsSecret, boolean forOpenAi) {
    this.runs = runs;
    this.minReward = minReward;
    this.allowsSecret = allowsSecret;
    this.forOpenAi = forOpenAi;
  }

  public static ChatExport of(Run... runs) {
    return of(List.of(runs));
  }

  public static ChatExport of(List<Run> runs) {
    return new ChatExport(List.copyOf(runs), 0, false, false);
  }

  /**
   * Keeps only the trials with at least this reward. The default is 0.
   *
   * @throws InputException if it is not from 0 to 1
   */
  public ChatExport minReward(double least) {
    if (!(0 <= least && least <= 1)) {
      throw new InputException("--min-reward: expected a number from 0 to 1, found " + least);
    }
    return new ChatExport(runs, least, allowsSecret, forOpenAi);
  }

  /**
   * Sets whether {@linkplain Run#isSecret secret} runs are exported. By default they are refused.
   */
  public ChatExport allowSecret(boolean allowed) {
    return new ChatExport(runs, minReward, allowed, forOpenAi);
  }

  /**
   * Sets whether to write OpenAI's form, in which a call's arguments are a string of JSON and there
   * is no reasoning. By default they are an object, as Hugging Face's chat templates need.
   */
  public ChatExport forOpenAi(boolean chosen) {
    return new ChatExport(runs, minReward, allowsSecret, chosen);
  }

  /**
   * Writes a .jsonl file whole or not at all. Only its owner may read one with secret tasks.
   *
   * @throws InputException as {@link #writeTo} does, or if the file holds other data or cannot be
   *     written
   */
  @CanIgnoreReturnValue
  public Counts write(Path file) {
    if (!Text.lower(file.toString()).endsWith(".jsonl")) {
      throw new InputException(file + ": expected a name that ends in .jsonl");
    }
    TrialFrame.refuseToReplaceOtherData(file);
    Counts counts = new Counts();
    try {
      Disk.replace(
          file,
          out -> writeTo(new OutputStreamWriter(out, UTF_8), counts),
          runs.stream().anyMatch(Run::isSecret) ? Disk.Access.OWNER_ONLY : Disk.Access.USUAL);
    } catch (IOException e) {
      throw Disk.unwritable(file, e);
    }
    return counts;
  }

  /**
   * Writes the lines, and flushes.
   *
   * @throws InputException with nothing written, if a run is refused or every trial is left out
   */
  @CanIgnoreReturnValue
  public Counts writeTo(Writer out) throws IOException {
    Counts counts = new Counts();
    writeTo(out, counts);
    return counts;
  }

  private void writeTo(Writer out, Counts counts) throws IOException {
    for (Run run : runs) {
      if (run.isSecret() && !allowsSecret) {
        throw new InputException(run.directory().map(Path::toString).orElse("a run")
            + ": its tasks are secret, and a model that is trained on them gives them away;"
            + " to export them all the same, add --allow-secret");
      }
    }
    for (Run run : runs) {
      String system = run.spec().setup().get("system prompt");
      for (Trial trial : run.trials()) {
        if (trial.value().isEmpty()) {
          counts.leaveOut("the trial is unscored");
        } else if (trial.value().orElseThrow() < minReward) {
          counts.leaveOut("the reward is below the minimum");
        } else {
          try {
            out.write(ChatLine.of(trial, system, forOpenAi) + "\n");
            counts.written++;
          } catch (ChatLine.Unfaithful e) {
            counts.leaveOut(String.valueOf(e.getMessage()));
          } catch (InputException e) {
            counts.leaveOut("the stored transcript is lost or damaged");
          }
        }
      }
    }
    if (counts.written == 0) {
      throw new InputException("there is no transcript to export" + counts.reasons());
    }
    out.flush();
  }

  /** How many trials were written, and why the others were not. */
  public static final class Counts {
    private final Map<String, Integer> leftOut = new TreeMap<>();
    private int written;

    private Counts() {}

    private void leaveOut(String reason) {
      leftOut.merge(reason, 1, Integer::sum);
    }

    public int written() {
      return written;
    }

    /** Returns the number of trials for each reason. */
    public Map<String, Integer> leftOut() {
      return Collections.unmodifiableMap(leftOut);
    }

    private String reasons() {
      return leftOut.entrySet().stream()
          .map(one -> "\n  left out " + one.getValue() + ": " + Text.printable(one.getKey()))
          .collect(joining());
    }

    @Override
    public String toString() {
      return "Exported " + Text.count(written, "transcript") + reasons();
    }
  }
}
