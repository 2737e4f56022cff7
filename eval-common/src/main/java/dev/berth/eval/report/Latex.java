package dev.berth.eval.report;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import com.google.common.escape.Escaper;
import com.google.common.escape.Escapers;
import dev.berth.eval.io.Text;
import dev.berth.eval.run.Comparison;
import dev.berth.eval.run.Score;
import dev.berth.eval.run.Summary;
import dev.berth.eval.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tables to put in a LaTeX document that uses the packages booktabs and graphicx. */
final class Latex {
  private static final Pattern WITH_INTERVAL =
      Pattern.compile("([0-9.]+) (\\[[0-9.]+, [0-9.]+\\].*)");
  private static final Pattern MINUS_SIGN = Pattern.compile("(?<=^| )-(?=[0-9])");
  private static final Pattern BEFORE_A_LIGATURE =
      Pattern.compile("(?<=-)(?=-)|(?<=')(?=')|(?<=,)(?=,)");

  // Brackets and stars would be read as arguments of the \\ or the rule before them.
  private static final Escaper ESCAPER = Escapers.builder()
      .addEscape('\\', "\\textbackslash{}")
      .addEscape('{', "\\{")
      .addEscape('}', "\\}")
      .addEscape('$', "\\$")
      .addEscape('&', "\\&")
      .addEscape('#', "\\#")
      .addEscape('%', "\\%")
      .addEscape('_', "\\_")
      .addEscape('~', "\\textasciitilde{}")
      .addEscape('^', "\\textasciicircum{}")
      .addEscape('<', "\\textless{}")
      .addEscape('>', "\\textgreater{}")
      .addEscape('|', "\\textbar{}")
      .addEscape('`', "\\textasciigrave{}")
      .addEscape('"', "\\texttt{\\char34}")
      .addEscape('[', "{[}")
      .addEscape(']', "{]}")
      .addEscape('*', "{*}")
      .build();

  private Latex() {}

  static String of(Summary summary) {
    List<Table> tables =
        new ArrayList<>(List.of(Score.table("Score", "tasks", Map.of("all", summary.overall()))));
    summary.allTables().stream().filter(table -> !table.hasLongText()).forEach(tables::add);
    return document(summary.title(), List.of(), summary.shareableCaveats(), tables);
  }

  static String of(Comparison comparison) {
    return document(
        ComparisonPage.title(comparison),
        comparison.verdict(),
        comparison.caveats(),
        comparison.leadingTables());
  }

  /** The caveats are printed under the first table, so that they do not get lost on the way. */
  private static String document(
      String title, List<String> lines, List<String> caveats, List<Table> tables) {
    List<String> blocks = new ArrayList<>();
    blocks.add(Streams.concat(
            Stream.of(title), lines.stream(), Stream.of("Needs \\usepackage{booktabs,graphicx}."))
        // TeX reads ^^M as the end of a line.
        .map(line -> "% " + Text.printable(line).replace("^", "^ "))
        .collect(joining("\n")));
    tables.forEach(table -> blocks.add(table(table, blocks.size() == 1 ? caveats : List.of())));
    return String.join("\n\n", blocks) + "\n";
  }

  private static String table(Table table, List<String> notes) {
    List<String> lines = new ArrayList<>(List.of(
        "\\begin{table}[htbp]",
        "\\centering\\small",
        "\\caption{" + escaped(table.title()) + "}",
        "\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%",
        "\\begin{tabular}{"
            + IntStream.range(0, table.columns().size())
                .mapToObj(column -> holdsWords(table, column) ? "l" : "r")
                .collect(joining())
            + "}",
        "\\toprule",
        row(table.columns().stream().map(Latex::escaped)),
        "\\midrule"));
    table.rows().forEach(row -> lines.add(row(row.stream().map(Latex::cell))));
    lines.addAll(List.of("\\bottomrule", "\\end{tabular}}"));
    if (!notes.isEmpty()) {
      lines.add("\\par\\smallskip{\\footnotesize " + escaped(String.join(" ", notes)) + "\\par}");
    }
    lines.add("\\end{table}");
    return String.join("\n", lines);
  }

  private static boolean holdsWords(Table table, int column) {
    return column == 0
        || table.rows().stream()
            .anyMatch(
                row -> row.get(column) instanceof String text && !text.matches("[+-]?[0-9].*"));
  }

  /** The empty group keeps a parenthesis from being read as an argument of the rule above. */
  private static String row(Stream<String> cells) {
    return cells.collect(joining(" & ", "", " \\\\")).replaceFirst("^\\(", "{}(");
  }

  /** An interval goes under its score, so that the table fits a page. */
  private static String cell(@Nullable Object value) {
    if (value == null) {
      return "--";
    }
    String text = Text.cell(value);
    Matcher parts = WITH_INTERVAL.matcher(text);
    return parts.matches()
        ? "\\begin{tabular}[t]{@{}r@{}}" + parts.group(1) + "\\\\ \\scriptsize "
            + escaped(parts.group(2)) + "\\end{tabular}"
        : MINUS_SIGN.matcher(escaped(text)).replaceAll("\\$-\\$");
  }

  private static String escaped(String text) {
    return BEFORE_A_LIGATURE.matcher(ESCAPER.escape(Text.printable(text))).replaceAll("{}");
  }
}
