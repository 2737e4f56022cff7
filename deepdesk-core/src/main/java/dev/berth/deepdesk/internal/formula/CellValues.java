package dev.berth.deepdesk.internal.formula;

import dev.berth.deepdesk.internal.sheet.Sheet;
import java.util.HashMap;
import java.util.Map;
import org.apache.poi.ss.formula.eval.ValueEval;
import org.jspecify.annotations.Nullable;

/**
 * The values of one sheet's cells so far. Those near its top left, where models are, need no
 * hashing.
 */
final class CellValues {
  private static final int NEAR_ROWS = 128;
  private static final int NEAR_COLUMNS = 64;

  private final @Nullable ValueEval[] @Nullable [] near = new ValueEval[NEAR_COLUMNS][];
  private final Map<Long, @Nullable ValueEval> far = new HashMap<>();

  @Nullable
  ValueEval get(int row, int column) {
    if (!isNear(row, column)) {
      return far.get(Sheet.key(row, column));
    }
    @Nullable ValueEval[] values = near[column];
    return values == null ? null : values[row];
  }

  void put(int row, int column, @Nullable ValueEval value) {
    if (!isNear(row, column)) {
      far.put(Sheet.key(row, column), value);
      return;
    }
    @Nullable ValueEval[] values = near[column];
    if (values == null) {
      values = new ValueEval[NEAR_ROWS];
      near[column] = values;
    }
    values[row] = value;
  }

  /** Keeps a value that could be looked up again, unless that takes memory, and returns it. */
  ValueEval keepIfCheap(int row, int column, ValueEval value) {
    if (isNear(row, column)) {
      put(row, column, value);
    }
    return value;
  }

  private static boolean isNear(int row, int column) {
    return row < NEAR_ROWS && column < NEAR_COLUMNS;
  }
}
