package dev.berth.deepdesk.internal.sheet;

import org.apache.poi.ss.formula.eval.BlankEval;
import org.apache.poi.ss.formula.eval.NumberEval;
import org.apache.poi.ss.formula.eval.StringEval;
import org.apache.poi.ss.formula.eval.ValueEval;
import org.jspecify.annotations.Nullable;

/** What a cell holds. */
public sealed interface Content {
  Literal BLANK = new Literal(BlankEval.instance);

  static Literal of(double number) {
    return new Literal(new NumberEval(number));
  }

  static Literal of(String text) {
    return new Literal(new StringEval(text));
  }

  static Formula formula(String text) {
    return new Formula(text, 0, 0, null, false);
  }

  /** A number, text, truth value, error or nothing. */
  record Literal(ValueEval value) implements Content {}

  /**
   * A formula. One that a file shares between cells is kept once, with each cell's distance from
   * it.
   *
   * @param array the cells that an array formula fills, or filled when the file was saved
   * @param spills whether the array takes the size of its result, as in today's Excel
   */
  record Formula(
      String source, int down, int across, @Nullable Block array, boolean spills)
      implements Content {
    /** Returns the formula as filling it into another cell would leave it. */
    public Formula moved(int rows, int columns) {
      return new Formula(source, down + rows, across + columns, null, false);
    }

    /** Returns the formula as it reads in its own cell, without the equals sign. */
    public String text() {
      return down == 0 && across == 0 ? source : References.move(source, down, across);
    }
  }
}
