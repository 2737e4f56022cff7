package dev.berth.deepdesk.internal.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.berth.deepdesk.internal.desk.Bundled;
import dev.berth.deepdesk.internal.sheet.Block;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import org.apache.poi.openxml4j.exceptions.InvalidFormatException;
import org.apache.poi.openxml4j.exceptions.InvalidOperationException;
import org.apache.poi.openxml4j.opc.PackagePart;
import org.apache.poi.openxml4j.opc.PackagePartName;
import org.apache.poi.openxml4j.opc.PackagingURIHelper;
import org.apache.poi.openxml4j.opc.TargetMode;
import org.apache.poi.xssf.usermodel.XSSFCell;
import org.openxmlformats.schemas.spreadsheetml.x2006.main.CTCellFormula;
import org.openxmlformats.schemas.spreadsheetml.x2006.main.STCellFormulaType;

/**
 * Keeps formulas that spill as Excel does: as array formulas whose cells point to an entry in the
 * workbook's metadata. POI knows the first, and not the second.
 */
final class Spills {
  private static final String CONTENT_TYPE =
      "application/vnd.openxmlformats-officedocument.spreadsheetml.sheetMetadata+xml";
  private static final String RELATION =
      "http://schemas.openxmlformats.org/officeDocument/2006/relationships/sheetMetadata";

  private Spills() {}

  /** Marks a cell's formula as one that spills, and that so far fills only its own cell. */
  static void mark(XSSFCell cell) {
    CTCellFormula formula = cell.getCTCell().getF();
    formula.setT(STCellFormulaType.ARRAY);
    formula.setRef(cell.getReference());
    cell.getCTCell().setCm(1);
    addMetadata(cell.getSheet().getWorkbook().getPackagePart());
  }

  /** Clears the cells that a formula has filled, so that an edit can change or block it. */
  static void withdraw(XSSFCell anchor) {
    String formula = anchor.getCTCell().getF().getStringValue();
    if (anchor.isPartOfArrayFormulaGroup()) {
      anchor.getSheet().removeArrayFormula(anchor);
      anchor.setCellFormula(formula);
      mark(anchor);
    }
  }

  /** Notes the cells that a formula fills now. */
  static void extend(XSSFCell anchor, Block filled) {
    anchor.getCTCell().getF().setRef(filled.toString());
  }

  private static void addMetadata(PackagePart workbook) {
    try {
      if (workbook.getRelationshipsByType(RELATION).isEmpty()) {
        PackagePartName name = PackagingURIHelper.createPartName("/xl/metadata.xml");
        try (OutputStream part =
            workbook.getPackage().createPart(name, CONTENT_TYPE).getOutputStream()) {
          part.write(Bundled.text(Spills.class, "metadata.xml").getBytes(UTF_8));
        }
        workbook.addRelationship(name, TargetMode.INTERNAL, RELATION);
      }
    } catch (InvalidFormatException | InvalidOperationException e) {
      throw new IllegalStateException("the file's metadata is damaged", e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
