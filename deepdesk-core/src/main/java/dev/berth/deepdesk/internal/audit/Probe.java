package dev.berth.deepdesk.internal.audit;

import dev.berth.deepdesk.internal.model.Column;
import dev.berth.deepdesk.internal.sheet.Content;
import dev.berth.deepdesk.internal.sheet.Place;
import java.util.List;
import java.util.Map;
import org.apache.poi.ss.formula.eval.ValueEval;

/**
 * A set of inputs under which a changed formula must give what the original does.
 *
 * @param description completes "with ..."; probes that make the same kind of change share it
 * @param constants the model's numbers that it replaces
 */
record Probe(
    Kind kind,
    String description,
    List<Map<Column, ValueEval>> schedule,
    Map<Place, Content> constants) {
  /** How far a probe is from the submitted workbook. */
  enum Kind {
    /** The submitted rows, with nothing changed but their volumes. */
    VOLUMES,
    /** The submitted rows, with one other kind of change. */
    NEAR,
    /** Another schedule. */
    FAR,
    /** Other constants. */
    MODEL
  }

  Probe(Kind kind, String description, List<Map<Column, ValueEval>> schedule) {
    this(kind, description, schedule, Map.of());
  }
}
