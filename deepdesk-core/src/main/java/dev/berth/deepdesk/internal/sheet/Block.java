package dev.berth.deepdesk.internal.sheet;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.poi.ss.util.CellReference;

/** A rectangle of cells, edges included. Rows and columns count from 0. */
public record Block(int top, int left, int bottom, int right) {
  public static final int ROWS = 1_048_576;
  public static final int COLUMNS = 16_384;

  private static final String CORNER = "\\$?([A-Za-z]{1,3})?\\$?([0-9]{1,7})?";
  private static final Pattern FORM = Pattern.compile(CORNER + "(?::" + CORNER + ")?");

  /** Reads {@code B2}, {@code B2:C5}, {@code B:C} or {@code 2:5}. */
  public static Optional<Block> parse(String text) {
    return plainCell(text).or(() -> anyForm(text));
  }

  /** Reads the form that a file gives each of its cells, faster than a pattern does. */
  private static Optional<Block> plainCell(String text) {
    int column = 0;
    int row = 0;
    int next = 0;
    for (; next < Math.min(3, text.length()) && Ascii.isUpperCase(text.charAt(next)); next++) {
      column = column * 26 + text.charAt(next) - 'A' + 1;
    }
    for (int end = Math.min(next + 7, text.length());
        next < end && '0' <= text.charAt(next) && text.charAt(next) <= '9';
        next++) {
      row = row * 10 + text.charAt(next) - '0';
    }
    Block cell = new Block(row - 1, column - 1, row - 1, column - 1);
    return next == text.length() && cell.isOnSheet() ? Optional.of(cell) : Optional.empty();
  }

  private static Optional<Block> anyForm(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      return Optional.empty();
    }
    boolean single = !text.contains(":");
    int last = single ? 1 : 3;
    boolean columns = parts.group(1) != null;
    boolean rows = parts.group(2) != null;
    if ((single ? !(columns && rows) : !(columns || rows))
        || columns != (parts.group(last) != null)
        || rows != (parts.group(last + 1) != null)) {
      return Optional.empty();
    }
    Block block = spanning(
        rows ? Integer.parseInt(parts.group(2)) - 1 : 0,
        columns ? CellReference.convertColStringToIndex(parts.group(1)) : 0,
        rows ? Integer.parseInt(parts.group(last + 1)) - 1 : ROWS - 1,
        columns ? CellReference.convertColStringToIndex(parts.group(last)) : COLUMNS - 1);
    return Optional.of(block).filter(Block::isOnSheet);
  }

  public static Block of(String text) {
    return parse(text).orElseThrow();
  }

  public static Block cell(int row, int column) {
    return new Block(row, column, row, column);
  }

  /** Makes the block between two corners, given in any order. */
  public static Block spanning(int row, int column, int otherRow, int otherColumn) {
    return new Block(
        Math.min(row, otherRow),
        Math.min(column, otherColumn),
        Math.max(row, otherRow),
        Math.max(column, otherColumn));
  }

  public static String columnName(int column) {
    return CellReference.convertNumToColString(column);
  }

  public boolean isOnSheet() {
    return top >= 0 && left >= 0 && bottom < ROWS && right < COLUMNS;
  }

  public int height() {
    return bottom - top + 1;
  }

  public int width() {
    return right - left + 1;
  }

  public long size() {
    return (long) height() * width();
  }

  public boolean contains(int row, int column) {
    return top <= row && row <= bottom && left <= column && column <= right;
  }

  /** Returns the smallest block that holds this one and another. */
  public Block joined(Block other) {
    return new Block(
        Math.min(top, other.top),
        Math.min(left, other.left),
        Math.max(bottom, other.bottom),
        Math.max(right, other.right));
  }

  /** Lists the cells, row by row. */
  public List<Place> on(String sheet) {
    List<Place> places = new ArrayList<>();
    for (int row = top; row <= bottom; row++) {
      for (int column = left; column <= right; column++) {
        places.add(new Place(sheet, row, column));
      }
    }
    return places;
  }

  /** Writes the block with dollar signs. */
  public String fixed() {
    String first = "$" + columnName(left) + "$" + (top + 1);
    return size() == 1 ? first : first + ":$" + columnName(right) + "$" + (bottom + 1);
  }

  @Override
  public String toString() {
    return fixed().replace("$", "");
  }
}
