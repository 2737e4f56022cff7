package dev.berth.eval.table.internal;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import dev.berth.eval.internal.LongText;
import dev.berth.eval.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tables from rows of values and a function for each column. */
public final class Tables {
  private Tables() {}

  /** Makes a row of each entry, whose name is its first cell. */
  public static <T> Table byRow(
      String title,
      String nameColumn,
      Map<String, T> rows,
      Map<String, Function<T, @Nullable Object>> columns) {
    List<List<?>> cells = new ArrayList<>();
    rows.forEach((name, row) -> {
      List<@Nullable Object> line = new ArrayList<>(List.of(name));
      columns.values().forEach(column -> line.add(column.apply(row)));
      cells.add(line);
    });
    return Table.of(
        title, Stream.concat(Stream.of(nameColumn), columns.keySet().stream()).toList(), cells);
  }

  public static List<@Nullable Object> row(@Nullable Object... cells) {
    return Arrays.asList(cells);
  }

  public static boolean holdsText(Table table, int column) {
    return table.rows().stream().anyMatch(row -> row.get(column) instanceof String);
  }

  /** Returns the text of a row's last cell, if it is to be shown as a block of lines. */
  public static Optional<String> longTextOf(Table table, List<@Nullable Object> row) {
    return table.hasLongText()
            && Iterables.getLast(row, null) instanceof String text
            && LongText.isLong(text)
        ? Optional.of(text)
        : Optional.empty();
  }

  public static Map<String, Object> toJson(Table table) {
    return ImmutableMap.of(
        "title", table.title(), "columns", table.columns(), "rows", table.rows());
  }
}
