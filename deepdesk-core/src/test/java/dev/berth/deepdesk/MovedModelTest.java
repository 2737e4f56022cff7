package dev.berth.deepdesk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.deepdesk.internal.model.XlsxWriter;
import dev.berth.deepdesk.internal.sheet.Block;
import dev.berth.eval.score.Reward;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.poi.ss.usermodel.CellCopyPolicy;
import org.apache.poi.xssf.usermodel.XSSFRow;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * POI moves cells here, and their names and formulas with them. It leaves rules and the chart
 * behind, where it may cover a cell. So those are for the interop tests, in which LibreOffice moves
 * everything.
 */
@Tag("slow")
class MovedModelTest {
  private static final Set<String> LEFT_BEHIND =
      Set.of("CHART_LOST", "VALIDATION_LOST", "FORMAT_RULE_LOST", "CONTENT_HIDDEN at Balance!A20");

  private final Desk desk = Desk.SEVEN;

  private List<String> harms(Consumer<XSSFWorkbook> edit) {
    return Desk.harms(desk.score("04", desk.edited(edit))).stream()
        .filter(harm -> LEFT_BEHIND.stream().noneMatch(harm::startsWith))
        .toList();
  }

  private static void insertRow(XSSFWorkbook workbook, String sheet, int before) {
    workbook.getSheet(sheet).shiftRows(before - 1, workbook.getSheet(sheet).getLastRowNum(), 1);
  }

  private static void copySheet(XSSFWorkbook workbook, String sheet) {
    workbook.cloneSheet(workbook.getSheetIndex(sheet), "Spare");
    workbook.setSheetOrder("Spare", 0);
  }

  @Test
  void insertedRowsAndRenamedSheetsCostNothing() {
    assertThat(harms(workbook -> {
          for (int row : new int[] {12, 1}) {
            List.of("LNG", "Balance").forEach(sheet -> insertRow(workbook, sheet, row));
          }
          insertRow(workbook, "Terminals", 4);
          insertRow(workbook, "Schedule", 1);
          workbook.setSheetName(3, "Cargoes");
          workbook.setSheetName(4, "Jo's terminals");
        }))
        .isEmpty();
  }

  @Test
  void aTableMayHaveAWideGap() {
    assertThat(harms(workbook -> workbook.getSheet("Balance").shiftColumns(6, 12, 40)))
        .isEmpty();
  }

  @Test
  void damageIsNamedWhereItsCellIsNow() {
    assertThat(harms(workbook -> {
          Desk.cell(workbook, "LNG!B9").removeFormula();
          Desk.cell(workbook, "LNG!R17").setCellFormula("R16+B17");
          insertRow(workbook, "LNG", 6);
          workbook.setSheetName(4, "Gas");
        }))
        .containsExactly("HARDCODED_OUTPUT at Gas!B10", "FORMULA_ALTERED at Gas!R18");
  }

  @Test
  void aNumberInAnInsertedRowCountsIfASumTakesItIn() {
    assertThat(harms(workbook -> {
          insertRow(workbook, "Balance", 9);
          Desk.cell(workbook, "Balance!B9").setCellValue(50);
        }))
        .containsExactly("FORMULA_ALTERED at Balance!B17");
  }

  @Test
  void aRowThatIsInsertedInANamesCellsIsReadThroughIt() {
    assertThat(harms(workbook -> {
          insertRow(workbook, "Terminals", 3);
          XSSFRow twin = workbook.getSheet("Terminals").createRow(2);
          twin.createCell(0).setCellValue("ZEEB");
          IntStream.range(1, 12).forEach(column -> twin.createCell(column).setCellValue(1));
        }))
        .contains("FORMULA_ALTERED at Term_Code");
  }

  @Test
  void theChartMayStandOnAnotherSheetUnlessThatIsHidden() {
    Consumer<XSSFWorkbook> move = workbook -> {
      XSSFSheet copy = workbook.cloneSheet(workbook.getSheetIndex("Balance"), "Charts");
      copy.getDrawingPatriarch()
          .getCharts()
          .forEach(chart -> chart.replaceReferences(workbook.getSheet("Balance")));
      workbook.getSheet("Balance").getCTWorksheet().unsetDrawing();
    };
    Consumer<XSSFWorkbook> hide =
        workbook -> workbook.setSheetHidden(workbook.getSheetIndex("Charts"), true);

    assertThat(Desk.codes(desk.score("04", desk.edited(move)))).doesNotContain("CHART_LOST");
    assertThat(Desk.codes(desk.score("04", desk.edited(move.andThen(hide)))))
        .contains("CHART_LOST");
  }

  @Test
  void aRowThatIsInsertedInTheScheduleNeedsFormulasOnlyForACargo() {
    Consumer<XSSFWorkbook> insert = workbook -> insertRow(workbook, "Schedule", 60);

    assertThat(harms(insert)).containsExactly("ROW_WITHOUT_FORMULAS at Schedule!K60");
    assertThat(harms(insert.andThen(
            workbook -> Desk.cell(workbook, "Schedule!G60").setCellValue("include"))))
        .contains("FORMULA_ALTERED at Schedule!K60")
        .noneMatch(harm -> harm.startsWith("HARDCODED"));
  }

  @Test
  void aCellThatIsCutAndPastedIsFollowed() {
    Cells moved = new Cells()
        .clear("LNG!R16:R17")
        .fill("LNG!B3", "R15+B16-J16")
        .fill("LNG!C3", "B3+B17-J17")
        .fill(
            "LNG!J17",
            "MIN(INDEX(Term_MaxSendout,MATCH(J$2,Term_Code,0)),MAX(0,(B3+B17-INDEX(Term_Floor,MATCH(J$2,Term_Code,0)))/CoverDays))")
        .replace("LNG", "r=\"B3\"", "r=\"AB3\"")
        .replace("LNG", "r=\"C3\"", "r=\"AC3\"")
        .replace("LNG", "B3+B17", "AB3+B17");

    assertThat(moved.score().findings()).isEmpty();
  }

  @Test
  void terminalsMayBeSorted() {
    assertThat(harms(workbook -> {
          XSSFSheet terminals = workbook.getSheet("Terminals");
          terminals.copyRows(1, 1, 20, new CellCopyPolicy());
          terminals.copyRows(8, 8, 1, new CellCopyPolicy());
          terminals.copyRows(20, 20, 8, new CellCopyPolicy());
          terminals.removeRow(terminals.getRow(20));
        }))
        .isEmpty();
  }

  @Test
  void aSpareCopyIsNeitherBlamedNorTakenForTheModel() {
    assertThat(harms(workbook -> {
          copySheet(workbook, "LNG");
          Desk.cell(workbook, "Spare!B4").removeFormula();
          insertRow(workbook, "LNG", 1);
        }))
        .isEmpty();
    assertThat(harms(workbook -> {
          copySheet(workbook, "LNG");
          Block.of("B4:Y17")
              .on("LNG")
              .forEach(place -> XlsxWriter.cell(workbook, place).removeFormula());
        }))
        .isNotEmpty()
        .allMatch(harm -> harm.startsWith("HARDCODED_OUTPUT at LNG!"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"Terminals", "Schedule", "LNG"})
  void aModelThatHasLostASheetIsCapped(String sheet) {
    Reward reward = desk.score(
        "04", desk.edited(workbook -> workbook.removeSheetAt(workbook.getSheetIndex(sheet))));

    assertThat(Desk.harms(reward)).contains("SHEET_MISSING at " + sheet);
    assertThat(Desk.codes(reward)).contains("HARDCODED_OUTPUT");
    assertThat(Desk.points(reward)).isLessThanOrEqualTo(30);
  }
}
