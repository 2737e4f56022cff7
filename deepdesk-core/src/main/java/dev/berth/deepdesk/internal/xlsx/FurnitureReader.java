package dev.berth.deepdesk.internal.xlsx;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import dev.berth.deepdesk.internal.sheet.Block;
import dev.berth.deepdesk.internal.sheet.Book;
import dev.berth.deepdesk.internal.sheet.Furniture;
import dev.berth.deepdesk.internal.sheet.Sheet;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads a sheet's validations, conditional formats, charts, tables and hidden columns. */
final class FurnitureReader {
  private static final double NARROWEST_COLUMN = 2;
  private static final int MOST_MERGED = 10_000;

  private final Styles styles;
  private final Archive archive;
  private final Allowance allowance;
  private final Sheet sheet;
  private final Set<String> drawings = new LinkedHashSet<>();
  private int merged;

  FurnitureReader(Archive archive, Allowance allowance, Styles styles, Sheet sheet) {
    this.styles = styles;
    this.archive = archive;
    this.allowance = allowance;
    this.sheet = sheet;
  }

  /** Reads an element of the sheet, if it is furniture. */
  void read(Xml xml) {
    switch (xml.name()) {
      case "drawing" -> {
        allowance.require(xml.attribute("id").length());
        drawings.add(xml.attribute("id"));
      }
      case "dataValidation" -> readValidation(xml);
      case "conditionalFormatting" -> readFormatRules(xml);
      case "col" -> readColumns(xml);
      case "mergeCell" ->
        Block.parse(xml.attribute("ref"))
            .filter(cells -> ++merged <= MOST_MERGED)
            .ifPresent(sheet.furniture().visibility()::merge);
      default -> {}
    }
  }

  private void readColumns(Xml xml) {
    if (xml.flag("hidden") || xml.isBelow("width", NARROWEST_COLUMN)) {
      int first = Ints.constrainToRange(xml.wholeNumber("min", 1), 1, Block.COLUMNS);
      int last = Ints.constrainToRange(xml.wholeNumber("max", first), first, Block.COLUMNS);
      sheet.furniture().visibility().hideColumns(first - 1, last - 1);
    }
  }

  // Excel's extensions give a rule's cells as a child, and wrap each formula in another element.
  private void readValidation(Xml xml) {
    String type = xml.attribute("type");
    String operator = xml.attribute("operator");
    boolean refuses =
        xml.flag("showErrorMessage") && Set.of("", "stop").contains(xml.attribute("errorStyle"));
    List<Block> cells = blocks(xml.attribute("sqref"));
    List<String> formulas = new ArrayList<>();
    xml.within(() -> {
      if (xml.is("sqref")) {
        cells.addAll(blocks(xml.text()));
      } else if (xml.name().startsWith("formula")) {
        formulas.add(keptText(xml).strip());
      }
    });
    allowance.require(type.length() + operator.length());
    sheet
        .furniture()
        .validations()
        .add(new Furniture.Validation(cells, type, operator, formulas, refuses));
  }

  private void readFormatRules(Xml xml) {
    List<Block> cells = blocks(xml.attribute("sqref"));
    xml.within(() -> {
      if (xml.is("sqref")) {
        cells.addAll(blocks(xml.text()));
      } else if (xml.is("cfRule") && !xml.attribute("type").equals("cellIs")) {
        boolean[] shows = {styles.shows(xml.attribute("dxfId"))};
        List<String> conditions = new ArrayList<>();
        xml.within(() -> {
          if (xml.is("formula") || xml.is("f")) {
            conditions.add(keptText(xml));
          } else if (xml.is("dxf")) {
            shows[0] = Styles.changesTheLook(xml);
          }
        });
        if (shows[0] && !conditions.isEmpty()) {
          sheet.furniture().formatRules().add(new Furniture.FormatRule(cells, conditions.get(0)));
        }
      }
    });
  }

  private List<Block> blocks(String list) {
    List<Block> blocks = new ArrayList<>();
    for (String block : Splitter.on(CharMatcher.whitespace()).omitEmptyStrings().split(list)) {
      allowance.require(0);
      Block.parse(block).ifPresent(blocks::add);
    }
    return blocks;
  }

  private String keptText(Xml xml) {
    String text = xml.text();
    allowance.require(text.length());
    return text;
  }

  /**
   * Reads the charts that the sheet's drawings show. A chart that merely lies in the file is not
   * one.
   */
  void readCharts(Links links) {
    for (String id : drawings) {
      links.target(id).filter(archive::isUnread).ifPresent(drawing -> {
        Links shown = new Links(archive, drawing, allowance);
        Set<String> charts = new LinkedHashSet<>();
        archive.scan(drawing, xml -> {
          if (xml.is("chart")) {
            shown.target(xml.attribute("id")).ifPresent(charts::add);
          }
        });
        charts.stream().filter(archive::isUnread).forEach(this::readChart);
      });
    }
  }

  private void readChart(String part) {
    List<String> plotted = new ArrayList<>();
    archive.scan(part, xml -> {
      if (xml.is("val") || xml.is("yVal")) {
        xml.within(() -> {
          if (xml.is("f")) {
            plotted.add(keptText(xml));
          }
        });
      }
    });
    sheet.furniture().charts().add(plotted);
  }

  void readTables(Links links, Book book) {
    for (String part : links.all("table")) {
      if (archive.isUnread(part)) {
        archive.scan(part, xml -> readTable(xml, book));
      }
    }
  }

  private void readTable(Xml xml, Book book) {
    String name = xml.attribute("displayName");
    Optional<Block> cells = Block.parse(xml.attribute("ref"));
    int headerRows = xml.wholeNumber("headerRowCount", 1);
    int totalsRows = xml.wholeNumber("totalsRowCount", 0);
    List<String> columns = new ArrayList<>();
    allowance.require(name.length());
    xml.within(() -> {
      if (xml.is("tableColumn")) {
        allowance.require(xml.attribute("name").length());
        columns.add(xml.attribute("name"));
      }
    });
    cells.ifPresent(block ->
        book.add(new Book.ListObject(name, sheet.name(), block, headerRows, totalsRows, columns)));
  }
}
