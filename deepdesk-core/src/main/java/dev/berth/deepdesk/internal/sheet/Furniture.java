package dev.berth.deepdesk.internal.sheet;

import java.util.ArrayList;
import java.util.List;

/**
 * What a sheet has besides cells.
 *
 * @param charts for each, the references that its series plot
 * @param spills the first cell of each array formula that takes the size of its result
 */
public record Furniture(
    List<Validation> validations,
    List<FormatRule> formatRules,
    List<List<String>> charts,
    List<Block> spills,
    Visibility visibility) {
  /**
   * A validation, in the file's words.
   *
   * @param type such as {@code list} or {@code decimal}
   * @param operator such as {@code lessThan}; empty for {@code between}
   * @param refuses whether a value that fails it is turned away, and not just remarked on
   */
  public record Validation(
      List<Block> cells, String type, String operator, List<String> formulas, boolean refuses) {}

  /** A conditional format that shows, with its condition as written for its top left cell. */
  public record FormatRule(List<Block> cells, String condition) {}

  static Furniture none() {
    return new Furniture(
        new ArrayList<>(),
        new ArrayList<>(),
        new ArrayList<>(),
        new ArrayList<>(),
        new Visibility());
  }
}
