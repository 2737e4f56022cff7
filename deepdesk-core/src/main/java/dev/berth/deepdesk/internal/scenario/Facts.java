package dev.berth.deepdesk.internal.scenario;

import dev.berth.deepdesk.internal.desk.CargoRow;
import dev.berth.deepdesk.internal.desk.Close;
import dev.berth.deepdesk.internal.desk.Delivery;
import dev.berth.deepdesk.internal.desk.Terminal;
import dev.berth.eval.io.Text;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * One scenario: what the portal shows, what the workbook starts with, and the answers.
 *
 * @param rules the desk's, in Markdown
 * @param records newest first
 * @param entries in the tracker's order, and then those that it lacks
 * @param openingGwh in the workbook's order
 * @param flows for each day of the window
 */
public record Facts(
    Origin origin,
    Close close,
    String rules,
    List<Evidence> records,
    List<Entry> entries,
    Map<Terminal, Integer> openingGwh,
    List<Flows> flows) {

  /** The version of what a seed generates. */
  public static final int VERSION = 1;

  /** Returns a mark of a seed's scenario that does not spell out the seed. */
  public static String fingerprint(long seed) {
    return fingerprint(String.valueOf(seed));
  }

  static String fingerprint(String seed) {
    return "deepdesk-v" + VERSION + "-"
        + Text.sha256("deepdesk fingerprint " + seed).substring(0, 16);
  }

  public List<CargoRow> answers() {
    return entries.stream().map(Entry::answer).toList();
  }

  /** Returns the schedule of the prior close: by gas day, and then the rows that were left out. */
  public List<CargoRow> priorRows() {
    List<CargoRow> rows = new ArrayList<>();
    for (Entry entry : entries) {
      CargoRow now = entry.answer();
      entry
          .prior()
          .ifPresent(then -> rows.add(new CargoRow(now.id(), now.vessel(), now.imo(), then)));
    }
    rows.sort(Comparator.comparing(
        row -> row.ruling().delivery().map(Delivery::gasDay).orElse(LocalDate.MAX)));
    return rows;
  }

  /** Returns the terminals' stocks under a schedule. */
  public Stocks stocks(List<CargoRow> rows) {
    return new Stocks(
        close,
        openingGwh,
        rows.stream().flatMap(row -> row.ruling().delivery().stream()).toList());
  }
}
