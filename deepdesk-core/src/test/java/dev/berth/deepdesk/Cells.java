package dev.berth.deepdesk;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.xml.XmlEscapers;
import dev.berth.deepdesk.internal.model.XlsxWriter;
import dev.berth.deepdesk.internal.sheet.Block;
import dev.berth.deepdesk.internal.sheet.Content;
import dev.berth.eval.score.Reward;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Edits cells of the oracle's workbook in its XML, which is much quicker than through POI. */
final class Cells {
  private static final List<String> SHEETS =
      List.of("Readme", "Assumptions", "Terminals", "Schedule", "LNG", "Balance", "Scratch");
  private static final Pattern CELL = Pattern.compile(
      "<c r=\"(\\w+)\"( s=\"\\d+\")?[^>]*?(?:/>|>(?:<f>(.*?)</f>)?(?:<v>(.*?)</v>)?.*?</c>)");
  private static final Map<String, String> ORACLE = Zips.parts(Desk.SEVEN.edited(workbook -> {
    workbook.createSheet("Scratch");
    Block.of("A1:H5").on("Scratch").forEach(place -> XlsxWriter.cell(workbook, place));
    Desk.cell(workbook, "Scratch!A1").setCellValue(123);
    Desk.cell(workbook, "Scratch!A2").setCellFormula("Assumptions!B4");
    Desk.cell(workbook, "Scratch!A3").setCellFormula("NOSUCHFUNCTION(1)");
    Desk.cell(workbook, "Scratch!A4").setCellFormula("A4+1/0");
  }));

  private final Map<String, String> parts = new LinkedHashMap<>(ORACLE);

  /**
   * Fills a block from its first cell's formula. In it, {@code {formula}} and {@code {value}} stand
   * for what each cell held, and {@code {cell}} for its address.
   */
  Cells fill(String place, String formula) {
    return edit(
        place,
        (cell, moved) -> "<f>"
            + XmlEscapers.xmlContentEscaper()
                .escape(moved.apply(formula))
                .replace("{formula}", String.valueOf(cell.group(3)))
                .replace("{value}", String.valueOf(cell.group(4)))
                .replace("{cell}", cell.group(1))
            + "</f>",
        "");
  }

  /** Clears a block, and puts a formula that spills in its first cell. */
  Cells spill(String place, String formula) {
    String first = Splitter.on(':').splitToList(place).get(0);
    return clear(place)
        .edit(
            first,
            (cell, moved) -> "<f t=\"array\" ref=\"" + cell.group(1) + "\">"
                + XmlEscapers.xmlContentEscaper().escape(formula) + "</f>",
            " cm=\"1\"");
  }

  Cells clear(String place) {
    return edit(place, (cell, moved) -> "", "");
  }

  Cells set(String place, double number) {
    return edit(place, (cell, moved) -> "<v>" + number + "</v>", "");
  }

  /** Replaces text in a part, and fails if it is not there. */
  Cells replace(String part, String before, String after) {
    String name = SHEETS.contains(part) ? partOf(part) : part;
    assertThat(parts.get(name).contains(before)).as("%s is in %s", before, part).isTrue();
    parts.put(name, parts.get(name).replace(before, after));
    return this;
  }

  private static String partOf(String sheet) {
    return "xl/worksheets/sheet" + (SHEETS.indexOf(sheet) + 1) + ".xml";
  }

  private Cells edit(
      String place,
      BiFunction<MatchResult, UnaryOperator<String>, String> content,
      String attributes) {
    List<String> address = Splitter.on('!').splitToList(place);
    Block block = Block.of(address.get(1));
    parts.compute(
        partOf(address.get(0)),
        (name, xml) -> CELL.matcher(xml).replaceAll(cell -> {
          Block at = Block.of(cell.group(1));
          UnaryOperator<String> moved = text -> Content.formula(text)
              .moved(at.top() - block.top(), at.left() - block.left())
              .text();
          return Matcher.quoteReplacement(
              block.contains(at.top(), at.left())
                  ? "<c r=\"" + cell.group(1) + "\"" + Strings.nullToEmpty(cell.group(2))
                      + attributes + ">" + content.apply(cell, moved) + "</c>"
                  : cell.group());
        }));
    return this;
  }

  Reward score() {
    return Desk.SEVEN.score("04", Zips.zip(parts));
  }
}
