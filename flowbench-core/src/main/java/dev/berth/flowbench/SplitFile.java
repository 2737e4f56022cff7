package dev.berth.flowbench;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.io.Row;
import dev.berth.eval.io.Text;
import dev.berth.flowbench.internal.question.Cell;
import dev.berth.flowbench.internal.question.Contradictions;
import dev.berth.flowbench.internal.question.Family;
import dev.berth.flowbench.internal.question.TaskRecord;
import dev.berth.flowbench.internal.question.Vocabulary;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a file of task records, and refuses any that would be scored against the wrong gold. */
final class SplitFile {
  private static final ImmutableList<String> COLUMNS = ImmutableList.of(
      "task_id", "family", "region", "category", "month_start", "month_end", "instruction");
  private static final ImmutableMap<String, Family> FAMILIES =
      Maps.uniqueIndex(List.of(Family.values()), Family::id);
  private static final Pattern WORLD_PREFIX = Pattern.compile("([0-9a-f]{16})_depth");

  private SplitFile() {}

  static Split read(Path file) {
    List<Row> rows = Files.isDirectory(file) ? UpstreamPack.rows(file) : Row.readAll(file, COLUMNS);
    if (rows.isEmpty()) {
      throw new InputException(file + ": holds no tasks");
    }
    String splitId = splitId(rows.get(0));
    Map<String, Integer> lineById = new HashMap<>();
    List<TaskRecord> records = new ArrayList<>();
    Contradictions contradictions = new Contradictions();
    for (Row row : rows) {
      TaskRecord record = record(row);
      contradictions.in(record).ifPresent(contradiction -> {
        throw row.error(contradiction);
      });
      Integer earlier = lineById.put(record.id(), row.line());
      if (earlier != null) {
        throw row.error(
            "repeated task id " + Text.quote(record.id()) + ", first given on line " + earlier);
      }
      checkSplit(row, record.id(), splitId);
      records.add(record);
    }
    return new Split(splitId, List.copyOf(records));
  }

  private static String splitId(Row row) {
    String id = row.stripped("split");
    return id.isEmpty() ? Salt.PUBLIC_ID : id;
  }

  private static void checkSplit(Row row, String taskId, String splitId) {
    if (!splitId(row).equals(splitId)) {
      throw row.error("this task is of split " + Text.quote(splitId(row)) + ", but the first is of "
          + Text.quote(splitId) + "; keep one split in a file");
    }
    // A generated task that lost its split field would otherwise be scored in the public world.
    Matcher prefix = WORLD_PREFIX.matcher(taskId);
    String named = prefix.lookingAt() ? prefix.group(1) : Salt.PUBLIC_ID;
    if (!Split.worldOf(splitId).orElse(named).equals(named)) {
      throw row.error(
          "the id " + Text.quote(taskId) + " belongs to world " + named + ", but the split is "
              + splitId + "; restore the \"split\" field that the task was made with");
    }
  }

  private static TaskRecord record(Row row) {
    String id = row.stripped("task_id");
    if (id.isEmpty() || !Text.printable(id).equals(id)) {
      throw row.error("\"task_id\" must be visible text on one line, found " + Text.quote(id));
    }
    Family family = requireNonNull(FAMILIES.get(oneOf(row, "family", FAMILIES.keySet())));
    if (!row.stripped("depth").isEmpty() && row.whole("depth") != family.depth()) {
      throw row.error(
          family.id() + " has depth " + family.depth() + ", found " + row.whole("depth"));
    }
    if (!row.stripped("answer_format").isEmpty()) {
      oneOf(row, "answer_format", List.of(family.answerFormat().label()));
    }
    if (row.stripped("instruction").isEmpty()) {
      throw row.error("\"instruction\" is empty");
    }
    Cell cell = new Cell(
        oneOf(row, "region", Vocabulary.REGIONS),
        oneOf(row, "category", Vocabulary.CATEGORIES),
        row.whole("month_start"),
        row.whole("month_end"));
    return new TaskRecord(id, family, cell, row.text("instruction"));
  }

  @CanIgnoreReturnValue
  private static String oneOf(Row row, String column, Collection<String> known) {
    String value = row.stripped(column);
    return known.stream()
        .filter(value::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(() -> row.error(
            "unknown " + column + " " + Text.quote(value) + "; expected one of " + known));
  }
}
