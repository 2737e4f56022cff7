package dev.berth.deepdesk.internal.sheet;

import com.google.common.base.Strings;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A formula's text taken apart, so that it can be recognised after its cells have moved.
 *
 * @param skeleton the text, with a mark in place of each reference
 * @param references in order; one on the formula's own sheet has the empty name
 */
public record Shape(String skeleton, List<Region> references) {
  private static final String CELL = "\\$?[A-Za-z]{1,3}\\$?[0-9]{1,7}";
  // Text is matched so that it is passed over.
  private static final Pattern TOKEN = Pattern.compile(
      "\"[^\"]*+\"?|(?<![\\p{L}\\p{N}_.$\\]])(?:(?:'((?:[^']++|'')++)'|([\\p{L}\\p{N}_.]++))!)?("
          + CELL + "(?::" + CELL + ")?)(?![\\p{L}\\p{N}_.(!\\[])");

  // Most formulas of every workbook are the model's own, and an audit reads each several times.
  private static final Cache<String, Shape> RECENT = CacheBuilder.newBuilder()
      .maximumWeight(500_000)
      .weigher((String formula, Shape shape) -> formula.length())
      .build();

  public static Shape of(String formula) {
    Shape known = RECENT.getIfPresent(formula);
    if (known == null) {
      known = parse(formula);
      RECENT.put(formula, known);
    }
    return known;
  }

  private static Shape parse(String formula) {
    List<Region> references = new ArrayList<>();
    String skeleton = TOKEN.matcher(formula).replaceAll(token -> {
      Optional<Block> cells = Optional.ofNullable(token.group(3)).flatMap(Block::parse);
      String sheet = token.group(1) != null
          ? token.group(1).replace("''", "'")
          : Strings.nullToEmpty(token.group(2));
      cells.ifPresent(block -> references.add(new Region(sheet, block)));
      return cells.isPresent() ? "\0" : Matcher.quoteReplacement(token.group());
    });
    return new Shape(skeleton, List.copyOf(references));
  }

  public boolean isOneReference() {
    return skeleton.equals("\0");
  }

  /** Returns the references of a formula on some sheet, each with its sheet's name. */
  public List<Region> referencesFrom(String sheet) {
    return references.stream()
        .map(region -> region.sheet().isEmpty() ? new Region(sheet, region.cells()) : region)
        .toList();
  }
}
