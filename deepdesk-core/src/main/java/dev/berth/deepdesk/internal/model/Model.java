package dev.berth.deepdesk.internal.model;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.berth.deepdesk.internal.formula.Calculation;
import dev.berth.deepdesk.internal.formula.Formulas;
import dev.berth.deepdesk.internal.sheet.Book;
import dev.berth.deepdesk.internal.sheet.Content;
import dev.berth.deepdesk.internal.sheet.Epoch;
import dev.berth.deepdesk.internal.sheet.Place;
import dev.berth.deepdesk.internal.sheet.Shape;
import dev.berth.deepdesk.internal.sheet.Sheet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.poi.ss.formula.eval.ValueEval;

/** One scenario's workbook with an empty schedule: a layout and its constants. It is immutable. */
public final class Model {
  private static final long STEPS_FOR_WILDCARDS = 1_000_000;

  private final Layout layout;
  private final Map<Place, Content.Literal> constants;
  private final Book book;
  private final Supplier<Map<Place, Shape>> shapes;

  /** Makes a model from its numbers, codes and headers. */
  public Model(Layout layout, Map<Place, Content.Literal> constants, Epoch epoch) {
    this.layout = layout;
    this.constants = ImmutableMap.copyOf(constants);
    book = new Book(epoch);
    layout.sheets().forEach(name -> book.add(new Sheet(name)));
    constants.forEach(book::set);
    layout.formulas().forEach(book::set);
    layout.names().forEach((name, region) -> book.define("", name, region.formula()));
    shapes = Suppliers.memoize(() -> ImmutableMap.copyOf(
        Maps.transformValues(layout.formulas(), formula -> Shape.of(formula.text()))));
  }

  public Layout layout() {
    return layout;
  }

  /** Returns the numbers, codes and headers. */
  public Map<Place, Content.Literal> constants() {
    return constants;
  }

  /** Returns each formula, taken apart. */
  public Map<Place, Shape> shapes() {
    return shapes.get();
  }

  /** Returns whether any formula can read a cell. A constant that none reads is only a label. */
  public boolean isRead(Place cell) {
    return layout.names().values().stream().anyMatch(region -> region.contains(cell))
        || shapes().entrySet().stream()
            .flatMap(
                formula -> formula.getValue().referencesFrom(formula.getKey().sheet()).stream())
            .anyMatch(region -> region.contains(cell));
  }

  /** Returns a clean workbook with these rows of inputs. */
  public Book with(List<Map<Column, ValueEval>> rows) {
    Book draft = book.draft();
    for (int i = 0; i < rows.size(); i++) {
      for (Map.Entry<Column, ValueEval> input : rows.get(i).entrySet()) {
        draft.set(layout.schedule().at(input.getKey(), i), new Content.Literal(input.getValue()));
      }
    }
    return draft;
  }

  /** Calculates a workbook that Berth made. */
  public Calculation calculate(Book clean) {
    return new Calculation(clean, formulas(), Calculation.Roles.ALL_OWN);
  }

  /** Returns what each formula gives when the cells that it reads have other values. */
  public Function<Place, ValueEval> fedBy(Function<Place, ValueEval> cells) {
    return Calculation.fedBy(cells, book, formulas());
  }

  private Formulas formulas() {
    Formulas parsed = new Formulas(book, layout.parsed());
    parsed.allow(STEPS_FOR_WILDCARDS);
    return parsed;
  }
}
