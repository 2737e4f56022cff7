package dev.berth.eval.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Joiner;
import com.google.common.collect.Maps;
import dev.berth.eval.agent.Usage;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.internal.store.RunFolder;
import dev.berth.eval.io.Disk;
import dev.berth.eval.io.Fields;
import dev.berth.eval.io.Json;
import dev.berth.eval.io.Text;
import dev.berth.eval.run.Price;
import dev.berth.eval.run.Run;
import dev.berth.eval.run.Trial;
import dev.berth.eval.score.Finding;
import dev.berth.eval.score.Reward;
import dev.berth.eval.table.Table;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One tidy table of the trials of some runs, with a row for each planned trial. A figure that is
 * unknown, such as an unscored trial's reward, is null and never 0. It is immutable.
 *
 * <p>Besides the fixed columns there is {@code tag_NAME} for each tag, {@code part_NAME} for each
 * part of the reward, and {@code label_NAME} for each detail of the reward that is always a number
 * or some single words. {@code setup_NAME} has each {@linkplain Run#facts fact} that is short, or
 * in which the runs differ.
 */
public final class TrialFrame {
  private static final Pattern START_OF_AN_EXPORT = Pattern.compile(
      "\\uFEFF?task_id,attempt,status,|\\{\"messages\":|\\{\"task_id\":.*,\"attempt\":\\d+,\"status\":");
  private static final List<String> MAIN_FACTS =
      List.of("benchmark", "agent", "model", "substrate");
  private static final int LONGEST_SHORT_FACT = 60;
  private static final Pattern WORD = Pattern.compile("[\\w./@:+-]{0,60}");

  private record Source(String name, Run run, Map<String, String> facts) {}

  private record Line(
      Source source, Planned planned, Map<String, String> tags, Optional<Reward> reward) {}

  private final List<Source> sources = new ArrayList<>();
  private final Map<String, Function<Line, @Nullable Object>> columns = new LinkedHashMap<>();

  private TrialFrame(List<Run> runs) {
    for (Run run : runs) {
      String name = run.directory().map(Path::toString).orElse("run " + (sources.size() + 1));
      sources.add(new Source(name, run, run.facts()));
    }
    columns.put("task_id", line -> line.planned.taskId());
    columns.put("attempt", line -> line.planned.attempt());
    columns.put("status", line -> line.planned.status());
    ofTrial("reward", trial -> Json.orNull(trial.value()));
    runs.stream()
        .flatMap(run -> run.summary().byTag().keySet().stream())
        .forEach(tag -> columns.put("tag_" + tag, line -> line.tags.get(tag)));
    ofTrial("answer", trial -> trial.answer().orElse(null));
    columns.put(
        "findings",
        line -> line.reward
            .map(reward ->
                reward.findings().stream().map(Finding::code).distinct().collect(joining(" ")))
            .orElse(null));
    ofTrial("limit", trial -> trial.limit().map(Fields::nameOf).orElse(null));
    ofTrial("error", trial -> trial.error().orElse(null));
    ofTrial("agent_error", trial -> trial.agentError().orElse(null));
    columns.put("tool_calls", line -> line.planned.toolCalls());
    ofTrial("input_tokens", trial -> whole(trial).map(Usage::inputTokens).orElse(null));
    ofTrial("cached_tokens", trial -> whole(trial).map(Usage::cachedTokens).orElse(null));
    ofTrial("output_tokens", trial -> whole(trial).map(Usage::outputTokens).orElse(null));
    ofTrial("elapsed_ms", trial -> trial.elapsed().map(Duration::toMillis).orElse(null));
    columns.put("cost", TrialFrame::costOf);
    columns.put("judge_cost", TrialFrame::judgeCostOf);
    ofTrial("reruns", Trial::reruns);
    // Not in a run's own table, whose bytes do not depend on its folder's name.
    if (runs.size() > 1) {
      columns.put("run", line -> line.source.name);
    }
    MAIN_FACTS.forEach(fact -> columns.put(fact, line -> line.source.facts.get(fact)));
    addFacts();
    addPartsAndLabels();
  }

  public static TrialFrame of(Run... runs) {
    return of(List.of(runs));
  }

  /** The runs may be of different benchmarks. With several, the column {@code run} names each. */
  public static TrialFrame of(List<Run> runs) {
    return new TrialFrame(runs);
  }

  private void ofTrial(String name, Function<Trial, @Nullable Object> cell) {
    columns.put(
        name, line -> Optional.ofNullable(line.planned.trial()).map(cell).orElse(null));
  }

  private static Optional<Usage> whole(Trial trial) {
    return trial.usage().filter(usage -> !usage.isPartial());
  }

  private static @Nullable Double costOf(Line line) {
    Trial trial = line.planned.trial();
    if (trial == null) {
      return null;
    }
    Optional<Price> price = line.source.run.spec().price();
    if (price.isEmpty()) {
      return Json.orNull(trial.reportedCost());
    }
    Usage paid = trial.paidUsage();
    boolean known = !paid.isPartial() && (trial.usage().isPresent() || paid.inputTokens() > 0);
    return known ? price.get().costOf(paid) : null;
  }

  private static @Nullable Double judgeCostOf(Line line) {
    return Optional.ofNullable(line.planned.trial())
        .map(Trial::judgeUsage)
        .filter(paid -> !paid.isPartial())
        .flatMap(paid -> line.source.run.spec().judgePrice().map(price -> price.costOf(paid)))
        .orElse(null);
  }

  private void addFacts() {
    Set<String> names = new TreeSet<>();
    sources.forEach(source -> names.addAll(source.facts.keySet()));
    names.removeAll(MAIN_FACTS);
    for (String name : names) {
      Set<String> values =
          sources.stream().map(source -> source.facts.getOrDefault(name, "")).collect(toSet());
      if (values.size() > 1 || values.iterator().next().length() <= LONGEST_SHORT_FACT) {
        String plain = "setup_" + name.replaceAll("[- ]", "_");
        columns.put(
            columns.containsKey(plain) ? plain + "_" : plain, line -> line.source.facts.get(name));
      }
    }
  }

  private void addPartsAndLabels() {
    Map<String, Boolean> isLabel = new TreeMap<>();
    lines().flatMap(line -> line.reward.stream()).forEach(reward -> {
      for (String part : reward.parts().keySet()) {
        columns.putIfAbsent(
            "part_" + part,
            line -> line.reward.map(own -> own.parts().get(part)).orElse(null));
      }
      reward
          .details()
          .forEach((name, value) -> isLabel.merge(name, isLabel(value), Boolean::logicalAnd));
    });
    for (String name : Maps.filterValues(isLabel, Boolean::booleanValue).keySet()) {
      columns.put(
          "label_" + name,
          line -> line.reward
              .map(reward -> reward.details().get(name))
              .map(label ->
                  label instanceof List<?> words ? Joiner.on(' ').skipNulls().join(words) : label)
              .orElse(null));
    }
  }

  private static boolean isLabel(@Nullable Object detail) {
    return detail instanceof List<?> items
        ? items.stream().allMatch(item -> !(item instanceof List) && isLabel(item))
        : !(detail instanceof Map)
            && (!(detail instanceof String text) || WORD.matcher(text).matches());
  }

  private Stream<Line> lines() {
    return sources.stream()
        .flatMap(source -> Planned.in(source.run).stream()
            .map(planned -> new Line(
                source,
                planned,
                source.run.tagsOf(planned.taskId()),
                Optional.ofNullable(planned.trial()).flatMap(Trial::reward))));
  }

  public List<String> columns() {
    return List.copyOf(columns.keySet());
  }

  /** Returns each row by column name, and reads the trials as it goes. */
  public Stream<Map<String, @Nullable Object>> rows() {
    return lines().map(line -> {
      Map<String, @Nullable Object> row = new LinkedHashMap<>();
      columns.forEach((name, column) -> row.put(name, column.apply(line)));
      return row;
    });
  }

  /** Returns the whole table in memory. */
  public Table table() {
    return Table.of(
        "Trials", columns(), rows().map(row -> new ArrayList<>(row.values())).toList());
  }

  /** Returns the lines of CSV with their ends, guarded and cut as {@link Report} describes. */
  public Stream<String> csvLines() {
    return Stream.concat(
        Stream.of(Csv.line(columns())), rows().map(row -> Csv.line(new ArrayList<>(row.values()))));
  }

  /** Returns the lines of JSONL with their ends. Text is exact here. */
  public Stream<String> jsonLines() {
    return rows().map(row -> Json.write(row) + "\n");
  }

  public String csv() {
    return csvLines().collect(joining());
  }

  /**
   * Writes the form that the file's name ends in: .csv or .jsonl.
   *
   * @throws InputException for another ending, or if the file holds other data or cannot be written
   */
  public void write(Path file) {
    String name = Text.lower(String.valueOf(file.getFileName()));
    if (!name.matches(".*\\.(csv|jsonl)")) {
      throw new InputException(file + ": expected a name that ends in .csv or .jsonl");
    }
    refuseToReplaceOtherData(file);
    try {
      Disk.replace(
          file, (name.endsWith(".csv") ? csv() : jsonLines().collect(joining())).getBytes(UTF_8));
    } catch (IOException e) {
      throw Disk.unwritable(file, e);
    }
  }

  static void refuseToReplaceOtherData(Path file) {
    if (Text.lower(String.valueOf(file.getFileName()))
            .matches("(trials|predictions(-[0-9]+)?)\\.jsonl")
        && Files.exists(file.resolveSibling(RunFolder.PLAN))) {
      throw new InputException(
          file + ": that name belongs to the run in its folder; choose another");
    } else if (Files.isRegularFile(file)) {
      try (InputStream in = Files.newInputStream(file)) {
        String start = new String(in.readNBytes(4096), UTF_8);
        if (!start.isBlank() && !START_OF_AN_EXPORT.matcher(start).lookingAt()) {
          throw new InputException(
              file + ": holds something other than an export; choose another name, or delete it");
        }
      } catch (IOException e) {
        throw Disk.unreadable(file, e);
      }
    }
  }

  /** Returns the first rows of the columns that fit a terminal, and the names of all. */
  @Override
  public String toString() {
    List<String> shown = Stream.of("run", "model", "task_id", "attempt", "status", "reward", "cost")
        .filter(columns::containsKey)
        .toList();
    long count = sources.stream()
        .mapToLong(source -> source.run.summary().overall().trials())
        .sum();
    Table first = Table.of(
        Text.count(count, "trial"),
        shown,
        rows()
            .limit(10)
            .map(row ->
                shown.stream().<@Nullable Object>map(name -> row.get(name)).toList())
            .toList());
    return first + (count > 10 ? "\n  ..." : "") + "\nColumns: "
        + Text.printable(String.join(", ", columns()));
  }
}
