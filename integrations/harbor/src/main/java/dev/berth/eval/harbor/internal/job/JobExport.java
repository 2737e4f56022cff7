package dev.berth.eval.harbor.internal.job;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.base.CharMatcher;
import dev.berth.eval.internal.store.PlanJson;
import dev.berth.eval.internal.store.RunFolder;
import dev.berth.eval.internal.store.StoredRun;
import dev.berth.eval.internal.store.TrialRecord;
import dev.berth.eval.io.Disk;
import dev.berth.eval.io.Json;
import dev.berth.eval.io.OutputFolder;
import dev.berth.eval.io.Text;
import dev.berth.eval.run.Run;
import dev.berth.eval.run.RunSpec;
import dev.berth.eval.run.Trial;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Writes a run as a Harbor job. Every name, id and time comes from the run, so the bytes do too.
 */
public final class JobExport {
  private static final int SUFFIX_LENGTH = 7;
  // Json escapes only a surrogate that is alone. An escaped backslash is matched to pass over it.
  private static final Pattern ESCAPE = Pattern.compile("\\\\\\\\|(\\\\ud[89a-f]..)");

  private record Config(String jobName, int nAttempts, List<?> agents, List<?> tasks) {}

  @JsonInclude(NON_NULL)
  private record Result(
      String id,
      String startedAt,
      String updatedAt,
      @Nullable String finishedAt,
      int nTotalTrials,
      Map<String, Object> stats) {}

  private final Run run;
  private final String plan;
  private final UUID id;
  private final List<TrialExport> trials = new ArrayList<>();

  private JobExport(Run run, StoredRun stored) {
    this.run = run;
    plan = PlanJson.write(stored.plan());
    String outcomes = run.trials().stream()
        .map(trial -> trial.taskId() + trial.value() + trial.startedAt())
        .collect(joining());
    id = UUID.nameUUIDFromBytes((plan + outcomes).getBytes(UTF_8));
    Iterator<TrialRecord> records = stored.trials().iterator();
    Set<String> taken = new HashSet<>();
    for (Trial trial : run.trials()) {
      trials.add(new TrialExport(
          run.spec(),
          id,
          name(trial, taken),
          stored.plan().task(trial.taskId()).digest(),
          trial,
          records.next()));
    }
  }

  private String name(Trial trial, Set<String> taken) {
    for (int draw = 0; ; draw++) {
      String hash =
          Text.sha256(Json.write(List.of(id.toString(), trial.taskId(), trial.attempt(), draw)));
      String name = TrialExport.stem(trial.taskId()) + "__" + hash.substring(0, SUFFIX_LENGTH);
      if (taken.add(Text.lower(name))) {
        return name;
      }
    }
  }

  public static void write(Run run, Path job) {
    Path unused = OutputFolder.fill(job, () -> {
      // A run shows its records only as a stored folder.
      Path copy = job.resolve(".berth-copy");
      new JobExport(run.saveTo(copy), RunFolder.read(copy)).writeTo(job);
      Disk.deleteTree(copy);
      return job;
    });
  }

  private void writeTo(Path job) throws IOException {
    for (TrialExport trial : trials) {
      trial.write(job);
    }
    Disk.create(job.resolve(RunCopy.PLAN), plan.getBytes(UTF_8), Disk.Access.USUAL);
    write(job.resolve(JobFolder.CONFIG), config());
    write(job.resolve(JobFolder.RESULT), result());
  }

  private Config config() {
    RunSpec spec = run.spec();
    return new Config(
        JobFolder.plainName(run.summary().title().replace(", ", "-")),
        spec.attempts(),
        List.of(TrialExport.agentConfig(spec)),
        run.taskIds().stream().map(task -> TrialExport.taskConfig(spec, task)).toList());
  }

  private Result result() {
    int planned = run.summary().overall().trials();
    // Harbor needs a start, which answers that Berth only scored do not have.
    Instant start = run.trials().stream()
        .flatMap(trial -> trial.startedAt().stream())
        .min(Comparator.naturalOrder())
        .orElse(Instant.EPOCH);
    Instant end = trials.stream()
        .flatMap(trial -> trial.finishedAt().stream())
        .max(Comparator.naturalOrder())
        .orElse(start);
    return new Result(
        id.toString(),
        jobTime(start),
        jobTime(end),
        trials.size() == planned ? jobTime(end) : null,
        planned,
        JobStats.of(run.spec(), trials, planned));
  }

  /** Harbor's own jobs have no zone, and Python cannot sort times with one among those without. */
  private static String jobTime(Instant time) {
    return CharMatcher.is('Z').trimTrailingFrom(time(time));
  }

  static String time(Instant time) {
    return time.truncatedTo(ChronoUnit.MICROS).toString();
  }

  /** Harbor's parser refuses half of a surrogate pair, which a model's text may hold. */
  static void write(Path file, Object json) throws IOException {
    String text = ESCAPE
        .matcher(Json.indent(json))
        .replaceAll(found -> found.group(1) == null ? "$0" : "\ufffd");
    Disk.create(file, (text + "\n").getBytes(UTF_8), Disk.Access.USUAL);
  }
}
