package dev.berth.eval.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.berth.eval.agent.Step;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.io.Json;
import dev.berth.eval.score.Reward;
import dev.berth.eval.score.Submission;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns a trial into one line and back, with its files and any long text among the artifacts. */
public final class TrialJson {
  private static final int MAX_INLINE_TRACE_CHARS = 8192;
  private static final int MAX_INLINE_INSTRUCTION_CHARS = 2048;

  private record Steps(List<StepJson> steps) {}

  private record ToolsFile(String name, String text) {}

  private final Artifacts artifacts;
  // Trials share this artifact, which would otherwise be hashed and read for each.
  private volatile @Nullable ToolsFile lastTools;

  public TrialJson(Artifacts artifacts) {
    this.artifacts = artifacts;
  }

  public String write(TrialRecord trial) {
    List<Step> steps = trial.work().steps().get();
    String trace =
        steps.isEmpty() ? "" : Json.write(new Steps(Lists.transform(steps, StepJson::of)));
    boolean inline = trace.length() <= MAX_INLINE_TRACE_CHARS;
    String line = Json.write(lineOf(trial, inline ? null : put("steps.json", trace)));
    // Joins the two objects as text, since the trace is most of the line and is already written.
    return inline && !steps.isEmpty()
        ? line.substring(0, line.length() - 1) + "," + trace.substring(1)
        : line;
  }

  private TrialLine lineOf(TrialRecord trial, @Nullable String stepsFile) {
    Work work = trial.work();
    Tokens tokens = work.tokens();
    Optional<Reward> reward = trial.reward();
    Submission submission = trial.submission().orElse(Submission.of(""));
    Optional<Work.Timing> timing = Optional.ofNullable(work.timing());
    String instruction = work.instruction().get();
    boolean inline = instruction.length() <= MAX_INLINE_INSTRUCTION_CHARS;
    Work.Shown shown = work.shown().get();
    return new TrialLine(
        trial.taskId(),
        trial.attempt(),
        trial.status(),
        reward.map(Reward::value).orElse(null),
        reward.map(Reward::parts).orElse(Map.of()),
        reward.map(Reward::findings).orElse(List.of()),
        reward.map(Reward::details).orElse(Map.of()),
        trial.error(),
        trial.errorDetails(),
        work.limit(),
        work.agentError(),
        work.tries().fault(),
        work.tries().reruns(),
        work.tries().firstCrash() == null ? null : put("crash.json", write(trial.firstCrash())),
        trial.tags(),
        work.submission() == null ? null : submission.answer(),
        Maps.toMap(
            submission.fileNames(),
            name -> artifacts.put(name, submission.file(name).orElseThrow())),
        submission.rejectedFiles(),
        work.toolCalls(),
        tokens.used(),
        tokens.paid().equals(requireNonNullElse(tokens.used(), Tokens.ZERO)) ? null : tokens.paid(),
        tokens.judged().equals(Tokens.ZERO) ? null : tokens.judged(),
        tokens.truncatedReplies(),
        tokens.servedBy(),
        tokens.reportedCost(),
        timing.map(took -> took.startedAt().toString()).orElse(null),
        timing.map(Work.Timing::elapsedMillis).orElse(null),
        inline ? instruction : null,
        inline ? null : put("instruction.md", instruction),
        shown.tools() == null ? null : putTools(shown.tools()),
        shown.gap(),
        stepsFile);
  }

  private String putTools(String text) {
    ToolsFile file = lastTools;
    if (file == null || !file.text.equals(text)) {
      file = new ToolsFile(put("tools.json", text), text);
      lastTools = file;
    }
    return file.name;
  }

  /** Returns null if they are lost. No score needs them, so the trial can still be rescored. */
  private @Nullable String getTools(String name) {
    ToolsFile file = lastTools;
    if (file == null || !file.name.equals(name)) {
      try {
        file = new ToolsFile(name, get(name));
      } catch (InputException lost) {
        return null;
      }
      lastTools = file;
    }
    return file.text;
  }

  /** Reads a line. Its steps and artifacts are read when they are asked for. */
  public TrialRecord read(String place, String text) {
    TrialLine line = Json.read(place, text, TrialLine.class);
    return InputException.at(
        place,
        () -> new TrialRecord(
            line.taskId(),
            line.attempt(),
            line.tags(),
            line.status(),
            workOf(line, place, text),
            line.verdict(),
            line.error(),
            Collections.unmodifiableMap(line.errorDetails()),
            false));
  }

  private Work workOf(TrialLine line, String place, String text) {
    String answer = line.answer();
    String crash = line.firstCrashFile();
    return new Work(
        () -> line.instructionFile() != null
            ? get(line.instructionFile())
            : Strings.nullToEmpty(line.instruction()),
        () -> new Work.Shown(
            line.toolsFile() == null ? null : getTools(line.toolsFile()), line.gap()),
        answer == null
            ? null
            : new Work.Stored(
                () -> answer,
                line.files().isEmpty() && line.rejectedFiles().isEmpty(),
                () -> line.submission(answer, artifacts)),
        () -> line.stepsFile() == null
            ? steps(place, text)
            : steps(line.stepsFile(), get(line.stepsFile())),
        line.tokens(),
        line.toolCalls(),
        line.limit(),
        line.agentError(),
        line.timing(),
        new Tries(
            line.fault(), line.reruns(), crash == null ? null : () -> read(crash, get(crash))));
  }

  private static List<Step> steps(String place, String text) {
    List<StepJson> steps = Json.read(place, text, Steps.class).steps;
    return InputException.at(place, () -> steps.stream().map(StepJson::read).toList());
  }

  private String put(String name, String text) {
    return artifacts.put(name, text.getBytes(UTF_8));
  }

  private String get(String name) {
    return new String(artifacts.get(name), UTF_8);
  }
}
