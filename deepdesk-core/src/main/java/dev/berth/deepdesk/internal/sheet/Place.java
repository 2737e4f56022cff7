package dev.berth.deepdesk.internal.sheet;

import org.jspecify.annotations.Nullable;

/** A cell of a sheet. Rows and columns count from 0. */
public record Place(String sheet, int row, int column) {
  public Place moved(int down, int across) {
    return new Place(sheet, row + down, column + across);
  }

  public String cellName() {
    return Block.columnName(column) + (row + 1);
  }

  // Written out, since the quick JIT compiler runs a record's own slowly, and every cell is a key.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Place place
        && row == place.row
        && column == place.column
        && sheet.equals(place.sheet);
  }

  @Override
  public int hashCode() {
    return (sheet.hashCode() * 31 + row) * 31 + column;
  }

  @Override
  public String toString() {
    return sheet + "!" + cellName();
  }
}
