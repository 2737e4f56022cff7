package dev.berth.deepdesk.internal.model;

import static com.google.common.collect.ImmutableSet.toImmutableSet;

import com.google.common.collect.ImmutableMap;
import dev.berth.deepdesk.internal.desk.Decision;
import dev.berth.deepdesk.internal.desk.Reason;
import dev.berth.deepdesk.internal.desk.Terminal;
import dev.berth.deepdesk.internal.formula.Formulas;
import dev.berth.deepdesk.internal.sheet.Content;
import dev.berth.deepdesk.internal.sheet.Place;
import dev.berth.deepdesk.internal.sheet.Region;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The layout that every scenario's workbook has. */
public final class StandardLayout {
  static final String ASSUMPTIONS = "Assumptions";
  static final String TERMINALS = "Terminals";
  static final String SCHEDULE = "Schedule";
  static final String LNG = "LNG";
  static final String BALANCE = "Balance";

  private static final int ROWS = 80;
  private static final List<ScheduleTable.Heading> HEADINGS = List.of(
      new ScheduleTable.Heading(Column.ID, "Cargo id", "Sched_Id"),
      new ScheduleTable.Heading(Column.VESSEL, "Vessel", "Sched_Vessel"),
      new ScheduleTable.Heading(Column.IMO, "IMO", "Sched_Imo"),
      new ScheduleTable.Heading(Column.TERMINAL, "Terminal", "Sched_Terminal"),
      new ScheduleTable.Heading(Column.GAS_DAY, "Gas day", "Sched_GasDay"),
      new ScheduleTable.Heading(Column.VOLUME, "Volume, m³", "Sched_Volume"),
      new ScheduleTable.Heading(Column.DECISION, "Decision", "Sched_Decision"),
      new ScheduleTable.Heading(Column.REASON, "Reason", "Sched_Reason"),
      new ScheduleTable.Heading(Column.EVIDENCE, "Evidence", "Sched_Evidence"),
      new ScheduleTable.Heading(Column.NOTE, "Note", "Sched_Note"),
      new ScheduleTable.Heading(Column.GWH, "GWh", "Sched_GWh"),
      new ScheduleTable.Heading(Column.CHECK, "Check", "Sched_Check"));
  private static final Layout.Figures FIGURES = new Layout.Figures(
      Region.of(ASSUMPTIONS, "B2").at(0, 0),
      Terminal.ALL,
      Region.of(LNG, "B4:I17"),
      Region.of(BALANCE, "K2:K15"),
      Region.of(TERMINALS, "D2:D9"),
      Region.of(TERMINALS, "E2:E9"),
      Region.of(TERMINALS, "F2:F9"));
  private static final Formulas.Known PARSED = new Formulas.Known(Stream.concat(
          formulas(schedule(ROWS)).values().stream().map(Content.Formula::text),
          names(schedule(ROWS)).entrySet().stream()
              .flatMap(name -> Stream.of(name.getKey(), name.getValue().formula())))
      .collect(toImmutableSet()));

  /** The layout as it is handed out. */
  public static final Layout GIVEN = withScheduleOf(ROWS);

  private StandardLayout() {}

  /** Returns the layout after rows were added to the schedule, or taken from it. */
  public static Layout withScheduleOf(int rows) {
    ScheduleTable schedule = schedule(rows);
    return new Layout(
        List.of(ASSUMPTIONS, TERMINALS, SCHEDULE, LNG, BALANCE),
        List.of(
            Region.of(BALANCE, "A1:M16"),
            Region.of(BALANCE, "A18:B18"),
            Region.of(LNG, "J1:Q17"),
            Region.of(LNG, "R1:Y17"),
            Region.of(LNG, "B1:I17"),
            Region.of(LNG, "A2:A17"),
            schedule.region(),
            Region.of(TERMINALS, "A1:F9"),
            Region.of(ASSUMPTIONS, "A1:B5")),
        schedule,
        names(schedule),
        formulas(schedule),
        List.of(schedule.cells(Column.GWH), Region.of(LNG, "B4:Y17"), Region.of(BALANCE, "E2:E16")),
        FIGURES,
        List.of(
            new Layout.Guard.OneOf(
                Column.TERMINAL,
                Terminal.ALL.stream().map(Terminal::name).toList(),
                Optional.of("Term_Code")),
            new Layout.Guard.Between(Column.VOLUME, 0, 270_000),
            new Layout.Guard.OneOf(
                Column.DECISION,
                Stream.of(Decision.values()).map(Decision::word).toList(),
                Optional.empty()),
            new Layout.Guard.OneOf(
                Column.REASON,
                Stream.of(Reason.values()).map(Reason::word).toList(),
                Optional.empty())),
        List.of(
            new Layout.Highlight(
                schedule.cells(Column.ID, Column.NOTE),
                "$G2=\"unresolved\"",
                "FFC966",
                "unresolved rows",
                Column.DECISION,
                List.of("unresolved"),
                List.of("include", "exclude")),
            new Layout.Highlight(
                schedule.cells(Column.CHECK),
                "AND($L2<>\"\",$L2<>\"OK\")",
                "FF8A80",
                "failed checks",
                Column.CHECK,
                List.of("DUPLICATE", "INCOMPLETE"),
                List.of("OK"))),
        new Layout.Chart(
            "LNG send-out, mcm/d",
            Region.of(BALANCE, "A20:M38"),
            Region.of(BALANCE, "A2:A15"),
            List.of(
                new Layout.Series(Region.of(BALANCE, "L2:L15"), "94A3B8", 3),
                new Layout.Series(Region.of(BALANCE, "E2:E15"), "0B5CAD", 1.75))),
        StandardLooks.ofModel(rows),
        PARSED);
  }

  private static ScheduleTable schedule(int rows) {
    return new ScheduleTable(new Place(SCHEDULE, 0, 0), HEADINGS, rows);
  }

  private static Map<String, Region> names(ScheduleTable schedule) {
    Map<String, Region> names = new LinkedHashMap<>();
    names.put("WindowStart", Region.of(ASSUMPTIONS, "B2"));
    names.put("MWhPerM3", Region.of(ASSUMPTIONS, "B3"));
    names.put("GWhPerMcm", Region.of(ASSUMPTIONS, "B4"));
    names.put("CoverDays", Region.of(ASSUMPTIONS, "B5"));
    names.put("Term_Code", Region.of(TERMINALS, "A2:A9"));
    names.put("Term_Floor", FIGURES.floors());
    names.put("Term_Opening", FIGURES.openingStocks());
    names.put("Term_MaxSendout", FIGURES.maxSendOut());
    HEADINGS.forEach(heading -> names.put(heading.name(), schedule.cells(heading.column())));
    return ImmutableMap.copyOf(names);
  }

  private static Map<Place, Content.Formula> formulas(ScheduleTable schedule) {
    Map<Region, String> firstCells = new LinkedHashMap<>();
    firstCells.put(schedule.cells(Column.GWH), "IF(G2=\"include\",F2*MWhPerM3/1000,0)");
    firstCells.put(
        schedule.cells(Column.CHECK),
        "IF(A2=\"\",\"\",IF(COUNTIF(Sched_Id,A2)>1,\"DUPLICATE\",IF(AND(G2=\"include\",OR(COUNT(E2:F2)<2,COUNTIF(Term_Code,D2)=0)),\"INCOMPLETE\",\"OK\")))");
    firstCells.put(Region.of(LNG, "A4"), "WindowStart");
    firstCells.put(Region.of(LNG, "A5:A17"), "A4+1");
    firstCells.put(Region.of(LNG, "R3:Y3"), "INDEX(Term_Opening,MATCH(R$2,Term_Code,0))");
    firstCells.put(FIGURES.arrivals(), "SUMIFS(Sched_GWh,Sched_Terminal,B$2,Sched_GasDay,$A4)");
    firstCells.put(
        Region.of(LNG, "J4:Q17"),
        "MIN(INDEX(Term_MaxSendout,MATCH(J$2,Term_Code,0)),MAX(0,(R3+B4-INDEX(Term_Floor,MATCH(J$2,Term_Code,0)))/CoverDays))");
    firstCells.put(Region.of(LNG, "R4:Y17"), "R3+B4-J4");
    firstCells.put(Region.of(BALANCE, "A2:A15"), "LNG!A4");
    firstCells.put(Region.of(BALANCE, "E2:E15"), "SUM(LNG!J4:Q4)/GWhPerMcm");
    firstCells.put(Region.of(BALANCE, "F2:F15"), "SUM(B2:E2)");
    firstCells.put(Region.of(BALANCE, "J2:J15"), "SUM(G2:I2)");
    firstCells.put(FIGURES.injection(), "F2-J2");
    firstCells.put(Region.of(BALANCE, "M2:M15"), "E2-L2");
    firstCells.put(Region.of(BALANCE, "B16:M16"), "SUM(B2:B15)");
    firstCells.put(Region.of(BALANCE, "B18"), "COUNTIF(Sched_Decision,\"unresolved\")");
    ImmutableMap.Builder<Place, Content.Formula> cells = ImmutableMap.builder();
    firstCells.forEach((region, formula) -> region
        .places()
        .forEach(place -> cells.put(
            place,
            Content.formula(Content.formula(formula)
                .moved(
                    place.row() - region.cells().top(),
                    place.column() - region.cells().left())
                .text()))));
    return cells.buildOrThrow();
  }
}
