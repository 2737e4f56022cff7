package dev.berth.deepdesk.internal.audit;

import com.google.common.collect.Streams;
import dev.berth.deepdesk.internal.formula.Calculation;
import dev.berth.deepdesk.internal.locate.Placement;
import dev.berth.deepdesk.internal.model.Model;
import dev.berth.deepdesk.internal.model.ScheduleTable;
import dev.berth.deepdesk.internal.sheet.Book;
import dev.berth.deepdesk.internal.sheet.Place;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds what keeps the next analyst from seeing the model's true figures. */
final class VisibilityCheck {
  private VisibilityCheck() {}

  static List<Damage> damage(
      Book book, Placement placement, Calculation submitted, List<ScheduleRow> rows) {
    Map<String, Damage> byCause = new LinkedHashMap<>();
    if (book.isManual()) {
      byCause.put(
          "",
          Harm.CALCULATION_OFF.at(
              "the workbook",
              "calculation is set to manual, so its figures would not follow an edit"));
    }
    if (!book.sheets().stream().allMatch(sheet -> sheet.furniture().visibility().hidesNothing())) {
      cellsToBeSeen(placement.model(), rows)
          .flatMap(cell -> placement.of(cell).stream())
          .forEach(found -> book.sheet(found.sheet())
              .orElseThrow()
              .furniture()
              .visibility()
              .whyUnseen(found.row(), found.column(), () -> submitted.valueOrError(found))
              .ifPresent(cause -> byCause.putIfAbsent(
                  found.sheet() + "!" + cause, Harm.CONTENT_HIDDEN.at(found, cause))));
    }
    return List.copyOf(byCause.values());
  }

  /** Spare rows of the schedule may be hidden, since they hold nothing. */
  private static Stream<Place> cellsToBeSeen(Model model, List<ScheduleRow> rows) {
    ScheduleTable schedule = model.layout().schedule();
    return Streams.concat(
        model.constants().keySet().stream(),
        model.layout().formulas().keySet().stream()
            .filter(Predicate.not(schedule.region()::contains)),
        rows.stream()
            .filter(row -> !row.isBlank())
            .flatMap(row -> schedule.headings().stream()
                .map(heading -> schedule.at(heading.column(), row.index()))));
  }
}
