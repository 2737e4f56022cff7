package dev.berth.deepdesk.internal.formula;

import dev.berth.deepdesk.internal.sheet.Block;
import dev.berth.deepdesk.internal.sheet.Book;
import dev.berth.deepdesk.internal.sheet.Content;
import dev.berth.deepdesk.internal.sheet.Place;
import dev.berth.deepdesk.internal.sheet.Sheet;
import dev.berth.eval.fault.InfrastructureException;
import dev.berth.eval.internal.Text;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.poi.ss.formula.eval.BlankEval;
import org.apache.poi.ss.formula.eval.ErrorEval;
import org.apache.poi.ss.formula.eval.NumberEval;
import org.apache.poi.ss.formula.eval.ValueEval;

/**
 * One recalculation of a workbook that does not change meanwhile. Cells are calculated when asked
 * for, once each. It is for one thread.
 *
 * <p>If a cell that differs from its original cannot be evaluated, the cause is noted and the
 * original is used, so that a fault is blamed on its own cell and not on those that read it.
 */
public final class Calculation {
  /** What a workbook held before it was edited. */
  public interface Originals {
    Originals NONE = new Originals() {
      @Override
      public Optional<Content> cell(Place place) {
        return Optional.empty();
      }

      @Override
      public boolean isName(String name, String definition) {
        return false;
      }
    };

    /** Returns a cell's content, or nothing if the cell is not part of the model. */
    Optional<Content> cell(Place place);

    boolean isName(String name, String definition);
  }

  private static final int MAX_DEPTH = 400;
  private static final int TALLEST_READ_WHOLE = 300;
  private static final int SHORTEST_CLIP = 100;
  private static final ValueEval UNDER_WAY = new ValueEval() {};

  private final Book book;
  private final Formulas formulas;
  private final Originals originals;
  private final IdentityHashMap<Sheet, Map<Long, ValueEval>> values = new IdentityHashMap<>();
  private final IdentityHashMap<Content.Formula, ValueEval> arrays = new IdentityHashMap<>();
  private final Map<Integer, Integer> tallHeights = new HashMap<>();
  private final Map<Place, String> faults = new LinkedHashMap<>();
  private int depth;

  public Calculation(Book book, Formulas formulas, Originals originals) {
    this.book = book;
    this.formulas = formulas;
    this.originals = originals;
  }

  /**
   * Returns a cell's value.
   *
   * @throws UnverifiableException if it cannot be evaluated, and has no original that can
   */
  public ValueEval value(Place place) {
    return book.sheet(place.sheet())
        .map(sheet -> FixedLocale.call(() -> value(sheet, place.row(), place.column())))
        .orElse(ErrorEval.REF_INVALID);
  }

  /** Returns a cell's value, or an error value if it cannot be evaluated. */
  public ValueEval valueOrError(Place place) {
    try {
      return value(place);
    } catch (UnverifiableException e) {
      return ErrorEval.NA;
    }
  }

  /**
   * Returns what a cell's original formula gives in this workbook, or throws as {@link #value}
   * does.
   */
  public ValueEval original(Place place) {
    Sheet sheet = book.sheet(place.sheet()).orElseThrow();
    return FixedLocale.call(() -> compute(sheet, place, originals.cell(place).orElseThrow(), true));
  }

  /** Returns the cells that a name or reference stands for when read from a cell. */
  public Optional<Region> region(String formula, Place from) {
    try {
      return book.sheet(from.sheet())
          .map(sheet ->
              FixedLocale.call(() -> new Evaluation(this, sheet, from.row(), from.column(), false)
                  .evaluate(formulas.parse(formula, from.row()), true)))
          .flatMap(value -> value instanceof Range range
              ? Optional.of(new Region(Text.lower(range.sheet().name()), range.declared()))
              : Optional.empty());
    } catch (UnverifiableException e) {
      return Optional.empty();
    }
  }

  /** Returns why each cell so far had to give way to its original. */
  public Map<Place, String> faults() {
    return Collections.unmodifiableMap(faults);
  }

  ValueEval value(Sheet sheet, int row, int column) {
    if (sheet.isDropped()) {
      throw new UnverifiableException("reads a sheet that is too large to load");
    }
    Content content = sheet.get(row, column);
    if (content instanceof Content.Literal literal) {
      return literal.value();
    }
    Map<Long, ValueEval> known = values.computeIfAbsent(sheet, unused -> new HashMap<>());
    long key = Sheet.key(row, column);
    ValueEval value = known.putIfAbsent(key, UNDER_WAY);
    if (UNDER_WAY.equals(value)) {
      throw new UnverifiableException("is circular");
    } else if (value == null) {
      try {
        value = computeOrFallBack(sheet, new Place(sheet.name(), row, column), content);
        known.put(key, value);
      } finally {
        known.remove(key, UNDER_WAY);
      }
    }
    return value;
  }

  private ValueEval computeOrFallBack(Sheet sheet, Place place, Content content) {
    Optional<Content> original = originals.cell(place);
    boolean untouched = original.filter(content::equals).isPresent();
    try {
      return compute(sheet, place, content, untouched);
    } catch (UnverifiableException e) {
      if (untouched || original.isEmpty()) {
        throw e;
      }
      // If the original fails too, the fault lies elsewhere.
      ValueEval standIn = compute(sheet, place, original.get(), true);
      faults.put(place, e.getMessage());
      return standIn;
    } catch (InfrastructureException e) {
      throw e;
    } catch (RuntimeException e) {
      // Marked, so that on its way out through POI it is not taken for the formula's fault.
      throw new InfrastructureException(
          "the calculation of " + Text.printable(place.toString()) + " failed: " + e, e);
    }
  }

  private ValueEval compute(Sheet sheet, Place place, Content content, boolean trusted) {
    if (!(content instanceof Content.Formula formula)) {
      return ((Content.Literal) content).value();
    }
    Evaluation evaluation = new Evaluation(this, sheet, place.row(), place.column(), trusted);
    Expr expr = trusted
        ? formulas.trusted(formula.text(), place.row())
        : formulas.parse(formula, place.row());
    Block array = formula.array();
    ValueEval value;
    if (array == null) {
      value = Evaluation.first(evaluation.single(evaluation.evaluate(expr, false), false));
    } else {
      ValueEval whole =
          arrays.containsKey(formula) ? arrays.get(formula) : evaluation.evaluate(expr, true);
      arrays.put(formula, whole);
      value = Evaluation.element(whole, place.row() - array.top(), place.column() - array.left());
    }
    return value instanceof BlankEval ? NumberEval.ZERO : value;
  }

  /**
   * Returns how much of a range is read. Of a whole column or the like, most blank rows are left
   * out, in such a way that ranges of different heights still differ.
   */
  int heightToRead(Sheet sheet, int height) {
    if (height <= Math.max(TALLEST_READ_WHOLE, sheet.usedRows())) {
      return height;
    }
    tallHeights.putIfAbsent(height, tallHeights.size());
    return Math.min(
        height, Math.max(SHORTEST_CLIP, sheet.usedRows()) + 1 + tallHeights.get(height));
  }

  void descend() {
    if (depth == MAX_DEPTH) {
      throw new UnverifiableException(
          "is nested, or chained through other cells, more than " + MAX_DEPTH + " deep");
    }
    depth++;
  }

  void ascend() {
    depth--;
  }

  Book book() {
    return book;
  }

  Formulas formulas() {
    return formulas;
  }

  boolean isOriginalName(String name, String definition) {
    return originals.isName(name, definition);
  }
}
