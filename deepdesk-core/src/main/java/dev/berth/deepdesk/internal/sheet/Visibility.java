package dev.berth.deepdesk.internal.sheet;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.poi.ss.formula.eval.NumberEval;
import org.apache.poi.ss.formula.eval.ValueEval;

/** What keeps a sheet's cells from being seen for what they are. */
public final class Visibility {
  /** The kinds of value that a cell's style does not show as they are. */
  public record Veil(boolean positive, boolean negative, boolean text) {
    public static final Veil NONE = new Veil(false, false, false);
    public static final Veil ALL = new Veil(true, true, true);

    /** A zero is left out, since a blank is a usual way to show one. */
    public boolean hides(ValueEval value) {
      if (value instanceof NumberEval number) {
        return (positive && number.getNumberValue() > 0)
            || (negative && number.getNumberValue() < 0);
      }
      return text && !Values.text(value).isEmpty();
    }
  }

  private final BitSet hiddenRows = new BitSet();
  private final BitSet flatRows = new BitSet();
  private final BitSet hiddenColumns = new BitSet();
  private final List<Block> merged = new ArrayList<>();
  private final Map<Long, Veil> veils = new HashMap<>();
  private boolean sheetHidden;

  public void hideSheet() {
    sheetHidden = true;
  }

  public void hideRow(int row) {
    hiddenRows.set(row);
  }

  /** Notes a row that is too low to read. Unlike a hidden one, it still counts in a subtotal. */
  public void flattenRow(int row) {
    flatRows.set(row);
  }

  public void hideColumns(int first, int last) {
    hiddenColumns.set(first, last + 1);
  }

  public void merge(Block cells) {
    merged.add(cells);
  }

  public void veil(int row, int column, Veil veil) {
    veils.put(Sheet.key(row, column), veil);
  }

  public boolean isSheetHidden() {
    return sheetHidden;
  }

  public boolean isRowHidden(int row) {
    return hiddenRows.get(row);
  }

  public boolean hidesNothing() {
    return !sheetHidden
        && hiddenRows.isEmpty()
        && flatRows.isEmpty()
        && hiddenColumns.isEmpty()
        && merged.isEmpty()
        && veils.isEmpty();
  }

  /** Says why a cell cannot be seen, if so. Its value is asked for only if that decides it. */
  public Optional<String> whyUnseen(int row, int column, Supplier<ValueEval> value) {
    Veil veil = veils.get(Sheet.key(row, column));
    if (sheetHidden) {
      return Optional.of("the sheet is hidden");
    } else if (hiddenRows.get(row) || flatRows.get(row)) {
      return Optional.of("row " + (row + 1) + " is hidden");
    } else if (hiddenColumns.get(column)) {
      return Optional.of("column " + Block.columnName(column) + " is hidden");
    } else if (veil != null && veil.hides(value.get())) {
      return Optional.of("a number format or font keeps cells from showing their values");
    }
    return merged.stream()
        .filter(
            cells -> cells.contains(row, column) && (row != cells.top() || column != cells.left()))
        .findFirst()
        .map(cells -> "the merged cells " + cells + " cover it");
  }
}
