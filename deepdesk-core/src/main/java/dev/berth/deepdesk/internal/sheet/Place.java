package dev.berth.deepdesk.internal.sheet;

/** A cell of a sheet. Rows and columns count from 0. */
public record Place(String sheet, int row, int column) {
  public Place moved(int down, int across) {
    return new Place(sheet, row + down, column + across);
  }

  public String cellName() {
    return Block.columnName(column) + (row + 1);
  }

  @Override
  public String toString() {
    return sheet + "!" + cellName();
  }
}
