package dev.berth.deepdesk.internal.model;

import dev.berth.deepdesk.internal.sheet.Block;
import dev.berth.deepdesk.internal.sheet.Place;
import dev.berth.deepdesk.internal.sheet.Region;
import java.util.HexFormat;
import org.apache.poi.ss.usermodel.ConditionalFormattingRule;
import org.apache.poi.ss.usermodel.DataValidation;
import org.apache.poi.ss.usermodel.DataValidationConstraint;
import org.apache.poi.ss.usermodel.DataValidationHelper;
import org.apache.poi.ss.usermodel.PatternFormatting;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.ss.util.CellRangeAddressList;
import org.apache.poi.ss.util.CellReference;
import org.apache.poi.xddf.usermodel.XDDFColor;
import org.apache.poi.xddf.usermodel.XDDFLineProperties;
import org.apache.poi.xddf.usermodel.XDDFSolidFillProperties;
import org.apache.poi.xddf.usermodel.chart.AxisCrosses;
import org.apache.poi.xddf.usermodel.chart.AxisPosition;
import org.apache.poi.xddf.usermodel.chart.ChartTypes;
import org.apache.poi.xddf.usermodel.chart.LegendPosition;
import org.apache.poi.xddf.usermodel.chart.MarkerStyle;
import org.apache.poi.xddf.usermodel.chart.XDDFCategoryAxis;
import org.apache.poi.xddf.usermodel.chart.XDDFChartData;
import org.apache.poi.xddf.usermodel.chart.XDDFDataSourcesFactory;
import org.apache.poi.xddf.usermodel.chart.XDDFLineChartData;
import org.apache.poi.xddf.usermodel.chart.XDDFValueAxis;
import org.apache.poi.xssf.usermodel.XSSFChart;
import org.apache.poi.xssf.usermodel.XSSFDrawing;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;

/** Adds the validations, the conditional formats and the chart. */
final class Furnishing {
  private Furnishing() {}

  static void apply(XSSFWorkbook workbook, Layout layout) {
    layout
        .guards()
        .forEach(guard -> validate(workbook, layout.schedule().cells(guard.column()), guard));
    layout
        .highlights()
        .forEach(highlight -> highlight(workbook.getSheet(highlight.cells().sheet()), highlight));
    chart(workbook, layout.chart());
  }

  private static void validate(XSSFWorkbook workbook, Region region, Layout.Guard guard) {
    XSSFSheet sheet = workbook.getSheet(region.sheet());
    DataValidationHelper rules = sheet.getDataValidationHelper();
    Block cells = region.cells();
    DataValidation validation = rules.createValidation(
        constraint(rules, guard),
        new CellRangeAddressList(cells.top(), cells.bottom(), cells.left(), cells.right()));
    validation.setShowErrorBox(true);
    sheet.addValidationData(validation);
  }

  private static DataValidationConstraint constraint(
      DataValidationHelper rules, Layout.Guard guard) {
    if (guard instanceof Layout.Guard.Between range) {
      return rules.createDecimalConstraint(
          DataValidationConstraint.OperatorType.BETWEEN,
          String.valueOf(range.least()),
          String.valueOf(range.most()));
    }
    Layout.Guard.OneOf list = (Layout.Guard.OneOf) guard;
    return list.name()
        .map(rules::createFormulaListConstraint)
        .orElseGet(() -> rules.createExplicitListConstraint(list.words().toArray(String[]::new)));
  }

  private static CellRangeAddress address(Region region) {
    return CellRangeAddress.valueOf(region.cells().toString());
  }

  private static void highlight(XSSFSheet sheet, Layout.Highlight highlight) {
    ConditionalFormattingRule rule = sheet
        .getSheetConditionalFormatting()
        .createConditionalFormattingRule(highlight.condition());
    PatternFormatting fill = rule.createPatternFormatting();
    fill.setFillBackgroundColor(Formatting.colour(highlight.rgb()));
    fill.setFillPattern(PatternFormatting.SOLID_FOREGROUND);
    sheet
        .getSheetConditionalFormatting()
        .addConditionalFormatting(new CellRangeAddress[] {address(highlight.cells())}, rule);
  }

  private static void chart(XSSFWorkbook workbook, Layout.Chart described) {
    XSSFSheet sheet = workbook.getSheet(described.over().sheet());
    Block over = described.over().cells();
    XSSFDrawing drawing = sheet.createDrawingPatriarch();
    XSSFChart chart = drawing.createChart(drawing.createAnchor(
        0, 0, 0, 0, over.left(), over.top(), over.right() + 1, over.bottom() + 1));
    chart.setTitleText(described.title());
    chart.setTitleOverlay(false);
    chart.getOrAddLegend().setPosition(LegendPosition.BOTTOM);
    XDDFCategoryAxis days = chart.createCategoryAxis(AxisPosition.BOTTOM);
    days.setNumberFormat("d mmm");
    XDDFValueAxis flow = chart.createValueAxis(AxisPosition.LEFT);
    flow.setCrosses(AxisCrosses.AUTO_ZERO);
    flow.setNumberFormat("0");
    flow.getOrAddMajorGridProperties().setLineProperties(line("D9DFE5", 0.75));
    XDDFChartData lines = chart.createData(ChartTypes.LINE, days, flow);
    lines.setVaryColors(false);
    described.series().forEach(series -> plot(lines, sheet, described.days(), series));
    chart.plot(lines);
  }

  private static void plot(
      XDDFChartData lines, XSSFSheet sheet, Region days, Layout.Series described) {
    XDDFLineChartData.Series series = (XDDFLineChartData.Series) lines.addSeries(
        XDDFDataSourcesFactory.fromNumericCellRange(sheet, address(days)),
        XDDFDataSourcesFactory.fromNumericCellRange(sheet, address(described.values())));
    Place title = described.values().at(-1, 0);
    series.setTitle(
        sheet.getRow(title.row()).getCell(title.column()).getStringCellValue(),
        new CellReference(title.sheet(), title.row(), title.column(), true, true));
    series.setSmooth(false);
    series.setMarkerStyle(MarkerStyle.NONE);
    series.setLineProperties(line(described.rgb(), described.widthInPoints()));
  }

  private static XDDFLineProperties line(String rgb, double points) {
    XDDFLineProperties line = new XDDFLineProperties(
        new XDDFSolidFillProperties(XDDFColor.from(HexFormat.of().parseHex(rgb))));
    line.setWidth(points);
    return line;
  }
}
