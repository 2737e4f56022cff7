package dev.berth.eval.report;

import static java.util.stream.Collectors.joining;

import dev.berth.eval.internal.LenientText;
import dev.berth.eval.internal.LongText;
import dev.berth.eval.io.Text;
import dev.berth.eval.run.Comparison;
import dev.berth.eval.run.Score;
import dev.berth.eval.run.Summary;
import dev.berth.eval.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reports as GitHub's Markdown. */
final class Markdown {
  // An underscore inside a word means nothing. A colon, dot or at sign could make a link.
  private static final Pattern MARKUP = Pattern.compile(
      "[\\\\`*\\[\\]<>|&#~$]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])|:(?=//)|(?<=(?i:www))\\.|^[-+]"
          + "(?=\\s)|(?<=^\\d{1,9})[.)](?=\\s)");

  private static final Pattern BACKTICKS = Pattern.compile("`+");

  private Markdown() {}

  static String of(Summary summary) {
    Score overall = summary.overall();
    Map<String, Score> whole = Map.of("all", overall);
    List<String> lines = new ArrayList<>(overall.toString().lines().toList());
    if (summary.mean().isPresent()) {
      summary.lenientMeans().forEach((name, mean) -> lines.add(LenientText.sentence(name, mean)));
    }
    summary
        .macro()
        .ifPresent(
            macro -> lines.add("Each " + summary.groupTag() + " weighed the same: " + macro + "."));
    List<Table> tables = new ArrayList<>(List.of(Score.table("Score", "tasks", whole)));
    tables.addAll(summary.allTables());
    Spending.of(summary).ifPresent(tables::add);
    return document(summary.title(), lines, summary.shareableCaveats(), tables);
  }

  static String of(Comparison comparison) {
    return document(
        ComparisonPage.title(comparison),
        comparison.verdict(),
        comparison.caveats(),
        comparison.tables());
  }

  private static String document(
      String title, List<String> lines, List<String> caveats, List<Table> tables) {
    List<String> blocks = new ArrayList<>(List.of("# " + escaped(title)));
    lines.forEach(line -> blocks.add(escaped(line)));
    if (!caveats.isEmpty()) {
      blocks.add(caveats.stream().map(line -> "- " + escaped(line)).collect(joining("\n")));
    }
    tables.forEach(table -> blocks.add(table(table)));
    return String.join("\n\n", blocks) + "\n";
  }

  private static String table(Table table) {
    return "## " + escaped(table.title()) + "\n\n" + row(table.columns()) + "\n"
        + IntStream.range(0, table.columns().size())
            .mapToObj(column -> table.holdsText(column) ? "---" : "--:")
            .collect(joining("|", "|", "|"))
        + table.rows().stream().map(row -> "\n" + row(table, row)).collect(joining())
        + table.rows().stream().map(row -> longText(table, row)).collect(joining());
  }

  private static String row(Table table, List<@Nullable Object> row) {
    List<@Nullable Object> cells = new ArrayList<>(row);
    table.longTextOf(row).ifPresent(text -> cells.set(row.size() - 1, "see below"));
    return row(cells);
  }

  /** A cell cannot hold lines, so they follow the table, in a fence that they cannot close. */
  private static String longText(Table table, List<@Nullable Object> row) {
    return table
        .longTextOf(row)
        .map(text -> {
          String name = row.stream().limit(row.size() - 1).map(Text::cell).collect(joining(", "));
          int longest = BACKTICKS
              .matcher(text)
              .results()
              .mapToInt(run -> run.end() - run.start())
              .max()
              .orElse(0);
          String fence = "`".repeat(Math.max(3, longest + 1));
          return "\n\n### " + escaped(name) + "\n\n" + fence + "text\n"
              + String.join("\n", LongText.lines(text)) + "\n" + fence;
        })
        .orElse("");
  }

  private static String row(List<? extends @Nullable Object> cells) {
    return cells.stream().map(cell -> escaped(Text.cell(cell))).collect(joining(" | ", "| ", " |"));
  }

  private static String escaped(String text) {
    return MARKUP.matcher(Text.printable(text).strip()).replaceAll("\\\\$0");
  }
}
