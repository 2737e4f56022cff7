package dev.berth.deepdesk.internal.model;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.berth.deepdesk.internal.desk.Close;
import dev.berth.deepdesk.internal.desk.Terminal;
import dev.berth.deepdesk.internal.desk.Units;
import dev.berth.deepdesk.internal.scenario.Facts;
import dev.berth.deepdesk.internal.scenario.Flows;
import dev.berth.deepdesk.internal.scenario.Stocks;
import dev.berth.deepdesk.internal.sheet.Block;
import dev.berth.deepdesk.internal.sheet.Content;
import dev.berth.deepdesk.internal.sheet.Epoch;
import dev.berth.deepdesk.internal.sheet.Place;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/** Fills {@link StandardLayout} with a scenario's numbers and its headers. */
public final class StandardModel {
  private final Map<Place, Content.Literal> constants = new LinkedHashMap<>();

  private StandardModel() {}

  /** Returns the model as it is handed out. */
  public static Model of(Facts facts) {
    return of(facts, StandardLayout.GIVEN.schedule().rows(), Epoch.OF_1900);
  }

  /** Returns the model with a schedule of some length, and dates that count from some day. */
  public static Model of(Facts facts, int scheduleRows, Epoch epoch) {
    Layout layout = scheduleRows == StandardLayout.GIVEN.schedule().rows()
        ? StandardLayout.GIVEN
        : StandardLayout.withScheduleOf(scheduleRows);
    StandardModel model = new StandardModel();
    model.assumptions(epoch.serial(facts.close().firstDay()));
    model.terminals(facts);
    model.row(
        StandardLayout.SCHEDULE,
        "A1",
        layout.schedule().headings().stream().map(ScheduleTable.Heading::title).toArray());
    model.lngTitles();
    model.balance(facts);
    return new Model(layout, model.constants, epoch);
  }

  private void assumptions(double windowStart) {
    row(StandardLayout.ASSUMPTIONS, "A1", "Assumption", "Value");
    row(StandardLayout.ASSUMPTIONS, "A2", "First gas day of the window", windowStart);
    row(StandardLayout.ASSUMPTIONS, "A3", "MWh in a m³ of LNG", Units.MWH_PER_M3);
    row(StandardLayout.ASSUMPTIONS, "A4", "GWh in a mcm of gas", Units.GWH_PER_MCM);
    row(
        StandardLayout.ASSUMPTIONS,
        "A5",
        "Days over which usable stock is sent out",
        Units.COVER_DAYS);
  }

  private void terminals(Facts facts) {
    row(
        StandardLayout.TERMINALS,
        "A1",
        "Code",
        "Terminal",
        "Tank, GWh",
        "Floor, GWh",
        "Opening stock, GWh",
        "Most send-out, GWh/d");
    int row = 2;
    for (Terminal terminal : Terminal.ALL) {
      row(
          StandardLayout.TERMINALS,
          "A" + row++,
          terminal.name(),
          terminal.title(),
          terminal.tankGwh(),
          terminal.floorGwh(),
          requireNonNull(facts.openingGwh().get(terminal)),
          terminal.maxSendOutGwh());
    }
  }

  private void lngTitles() {
    Object[] codes = Lists.transform(Terminal.ALL, Terminal::name).toArray();
    row(StandardLayout.LNG, "B1", "Arrivals, GWh");
    row(StandardLayout.LNG, "J1", "Send-out, GWh");
    row(StandardLayout.LNG, "R1", "Closing stock, GWh");
    row(StandardLayout.LNG, "A2", "Gas day");
    row(StandardLayout.LNG, "A3", "Opening");
    Stream.of("B2", "J2", "R2").forEach(first -> row(StandardLayout.LNG, first, codes));
  }

  private void balance(Facts facts) {
    row(
        StandardLayout.BALANCE,
        "A1",
        "Gas day (mcm/d)",
        "Norway",
        "Own production",
        "Other net pipeline",
        "LNG",
        "Supply",
        "Homes and commerce",
        "Power",
        "Industry",
        "Demand",
        "Implied storage injection",
        "Prior-close LNG",
        "Change");
    Stocks prior = facts.stocks(facts.priorRows());
    for (int day = 0; day < Close.WINDOW_DAYS; day++) {
      Flows flows = facts.flows().get(day);
      row(
          StandardLayout.BALANCE,
          "B" + (day + 2),
          flows.norway(),
          flows.ownProduction(),
          flows.otherPipeline());
      row(StandardLayout.BALANCE, "G" + (day + 2), flows.homes(), flows.power(), flows.industry());
      row(StandardLayout.BALANCE, "L" + (day + 2), StoredValues.rounded(prior.lngMcm(day)));
    }
    row(StandardLayout.BALANCE, "A16", "Total, mcm");
    row(StandardLayout.BALANCE, "A18", "Unresolved cargoes");
  }

  private void row(String sheet, String from, Object... values) {
    Block first = Block.of(from);
    for (int i = 0; i < values.length; i++) {
      constants.put(
          new Place(sheet, first.top(), first.left() + i),
          values[i] instanceof Number number
              ? Content.of(number.doubleValue())
              : Content.of((String) values[i]));
    }
  }
}
