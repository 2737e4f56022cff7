package dev.berth.deepdesk.internal.model;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.berth.deepdesk.internal.desk.Bundled;
import dev.berth.deepdesk.internal.desk.CargoRow;
import dev.berth.deepdesk.internal.formula.Calculation;
import dev.berth.deepdesk.internal.formula.FixedLocale;
import dev.berth.deepdesk.internal.scenario.Facts;
import dev.berth.deepdesk.internal.sheet.Book;
import dev.berth.deepdesk.internal.sheet.Content;
import dev.berth.deepdesk.internal.sheet.Epoch;
import dev.berth.deepdesk.internal.sheet.Place;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Optional;
import org.apache.poi.ooxml.POIXMLProperties;
import org.apache.poi.ss.formula.eval.BlankEval;
import org.apache.poi.ss.formula.eval.ValueEval;
import org.apache.poi.xssf.usermodel.XSSFCell;
import org.apache.poi.xssf.usermodel.XSSFName;
import org.apache.poi.xssf.usermodel.XSSFRow;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;

/** Writes a scenario's workbook as a desk would keep it. */
public final class XlsxWriter {
  public static final String README = "Readme";

  private XlsxWriter() {}

  /** Returns the file with these rows in its schedule, and fresh stored values. */
  public static byte[] write(Facts facts, Model model, List<CargoRow> rows) {
    return FixedLocale.call(() -> {
      try (XSSFWorkbook workbook = new XSSFWorkbook()) {
        XSSFSheet readme = workbook.createSheet(README);
        readme(readme, facts);
        cells(workbook, model, rows);
        new Formatting(workbook)
            .apply(Iterables.concat(
                List.of(StandardLooks.ofReadme(readme.getPhysicalNumberOfRows())),
                model.layout().looks()));
        Furnishing.apply(workbook, model.layout());
        POIXMLProperties.CoreProperties properties = workbook.getProperties().getCoreProperties();
        properties.setCreator("Berth");
        properties.setCreated(Optional.of(Date.from(facts.close().priorCutoff())));
        properties.setIdentifier(Facts.fingerprint(facts.seed()));
        // LibreOffice and Excel would otherwise show stale values after an edit by a library.
        workbook.setForceFormulaRecalculation(true);
        return Packing.bytes(workbook);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    });
  }

  private static void readme(XSSFSheet sheet, Facts facts) {
    String text = Bundled.text(XlsxWriter.class, "readme.txt")
        .replace("{cutoff}", facts.close().cutoffInWords())
        .replace("{window}", facts.close().windowInWords())
        .replace("{fingerprint}", Facts.fingerprint(facts.seed()));
    for (String line : text.lines().toList()) {
      XSSFRow row = sheet.createRow(sheet.getPhysicalNumberOfRows());
      Splitter.on(" | ")
          .split(line)
          .forEach(cell -> row.createCell(row.getPhysicalNumberOfCells()).setCellValue(cell));
    }
  }

  private static void cells(XSSFWorkbook workbook, Model model, List<CargoRow> rows) {
    Layout layout = model.layout();
    layout.sheets().forEach(workbook::createSheet);
    layout.names().forEach((text, target) -> {
      XSSFName name = workbook.createName();
      name.setNameName(text);
      name.setRefersToFormula(target.formula());
    });
    Book book =
        model.with(rows.stream().map(row -> Column.inputs(row, Epoch.OF_1900)).toList());
    List<Place> literals = new ArrayList<>(model.constants().keySet());
    for (int row = 0; row < rows.size(); row++) {
      for (Column column : Column.INPUTS) {
        literals.add(layout.schedule().at(column, row));
      }
    }
    for (Place place : literals) {
      ValueEval value = ((Content.Literal) book.get(place)).value();
      if (!(value instanceof BlankEval)) {
        StoredValues.store(cell(workbook, place), value);
      }
    }
    workbook.setCellFormulaValidation(false);
    Calculation calculation = model.calculate(book);
    layout.formulas().forEach((place, formula) -> {
      cell(workbook, place).setCellFormula(formula.text());
      StoredValues.store(cell(workbook, place), calculation.value(place));
    });
  }

  /** Returns a cell, making it if need be. */
  public static XSSFCell cell(XSSFWorkbook workbook, Place place) {
    XSSFSheet sheet = workbook.getSheet(place.sheet());
    XSSFRow row = sheet.getRow(place.row()) != null
        ? sheet.getRow(place.row())
        : sheet.createRow(place.row());
    return row.getCell(place.column()) != null
        ? row.getCell(place.column())
        : row.createCell(place.column());
  }
}
