package dev.berth.flowbench.internal.question;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.berth.eval.io.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds where a record asks the agent one question and its fields, which give the gold, another. An
 * instruction may be reworded or translated, so only what it plainly states is held against it.
 *
 * <p>The region is compared with the codes in the instruction, and with English names such as
 * "Latin America". The category is compared with the letter after "category", or after that word in
 * several other languages. Months may be written as 202603, 2026-03 or "March 2026". The answer's
 * format is compared with a request such as "exact integer".
 *
 * <p>The family, and constants such as the 24 hours, are compared with upstream's or Berth's own
 * wording. For other wording, the family is compared with the one in the task's id. The category
 * and months of a currency lookup are not checked, since they do not change its answer.
 */
public final class Contradictions {
  // Not \b, since Chinese and Japanese put no spaces around a code.
  private static final String START = "(?<![\\p{IsLatin}0-9_])";
  private static final String END = "(?![\\p{IsLatin}0-9_])";

  /** In lower case, "na" and "eu" are words of other languages. */
  private static final ImmutableMap<String, Pattern> REGIONS = ImmutableMap.of(
      "NA", words("NA|(?i:region na(?=[,.;?])|north[ -]america)"),
      "EU", words("EU|(?i:region eu(?=[,.;?])|europe)"),
      "APAC", words("(?i:apac|asia[ -]pacific)"),
      "LATAM", words("(?i:latam|latin[ -]america)"));

  private static final String CATEGORY =
      "(?iu:[ck]at[e\u00e9]g[o\u00f3]r\\p{L}{1,3}|\u043a\u0430\u0442\u0435\u0433\u043e\u0440\u0438\\p{L}|\u7c7b\u522b|\u30ab\u30c6\u30b4\u30ea\u30fc?)";
  private static final ImmutableMap<String, Pattern> CATEGORIES = Maps.toMap(
      Vocabulary.CATEGORIES,
      letter -> Pattern.compile(CATEGORY + "[\\h:=\"'`*]{0,4}(?:" + letter + END
          + "(?!['\u2019]\\p{L})|" + Text.lower(letter) + "(?=[,.;?]))"));

  private static final String GIVE =
      "(?:^|[.?!]\\s+)(?:report|give|reply with|answer with) (?:only )?(?:the|an?) ";
  private static final ImmutableMap<AnswerFormat, Pattern> FORMATS = ImmutableMap.of(
      AnswerFormat.CODE,
      Pattern.compile("(?i)exact code|" + GIVE + "(?:three-letter |iso |currency )*+code\\."),
      AnswerFormat.INTEGER,
      Pattern.compile("(?i)exact integer|" + GIVE + "(?:integer|count|number)\\."));

  private static final Pattern FAMILY_IN_ID = Pattern.compile("depth[0-9]_([a-z_]+)_t[0-9]+$");

  /** What an instruction says apart from its cell. */
  private record Question(Optional<Wording> wording, List<String> numbers) {}

  // A split asks a few questions of many cells, so each is read only once.
  private final Map<String, Question> questions = new HashMap<>();

  private static Pattern words(String choices) {
    return Pattern.compile(START + "(?:" + choices + ")" + END);
  }

  /** Returns the first contradiction, as a message. */
  public Optional<String> in(TaskRecord record) {
    Question question = questions.computeIfAbsent(
        Wording.withoutTheCell(record.instruction()),
        text -> new Question(Wording.of(text), Wording.numbersIn(text)));
    Optional<Wording> wording = question.wording();
    return family(record, wording)
        // The words of the right family ask for no other format.
        .or(() -> wording.isPresent() ? Optional.empty() : format(record))
        .or(() -> named("region", record.cell().region(), REGIONS, record))
        .or(() -> record.family() == Family.CURRENCY_LOOKUP ? Optional.empty() : orders(record))
        .or(() -> wording.flatMap(known -> constants(known, question.numbers())));
  }

  /** The category and months choose the orders, which a currency lookup does not read. */
  private static Optional<String> orders(TaskRecord record) {
    Cell cell = record.cell();
    return named("category", cell.category(), CATEGORIES, record)
        .or(() -> StatedMonths.otherThan(cell, record.instruction())
            .map(months -> disagree(
                "\"month_start\" and \"month_end\" are " + cell.monthStart() + " and "
                    + cell.monthEnd(),
                "names " + months)));
  }

  private static Optional<String> named(
      String field, String value, ImmutableMap<String, Pattern> mentions, TaskRecord record) {
    List<String> named = inPlaceOf(value, record, mentions);
    return named.isEmpty()
        ? Optional.empty()
        : Optional.of(
            disagree("\"" + field + "\" is " + value, "names " + String.join(" and ", named)));
  }

  /**
   * Returns nothing if the instruction names the right value, which spares the search for the
   * others.
   */
  private static <T> List<T> inPlaceOf(
      T right, TaskRecord record, ImmutableMap<T, Pattern> mentions) {
    if (requireNonNull(mentions.get(right)).matcher(record.instruction()).find()) {
      return List.of();
    }
    return List.copyOf(
        Maps.filterValues(mentions, words -> words.matcher(record.instruction()).find())
            .keySet());
  }

  private static Optional<String> family(TaskRecord record, Optional<Wording> wording) {
    String given = "\"family\" is " + record.family().id();
    Optional<Family> asked = wording.map(Wording::family);
    if (asked.isPresent()) {
      return asked
          .filter(family -> family != record.family())
          .map(family -> disagree(given, "is that of " + family.id()));
    }
    // Other words do not show the family, but an id of the usual form does.
    Matcher id = FAMILY_IN_ID.matcher(record.id());
    String inId = id.find() ? id.group(1) : "";
    return Stream.of(Family.values())
        .filter(family -> family != record.family() && family.id().equals(inId))
        .findFirst()
        .map(family -> given + ", but the id names " + family.id() + "; correct one of them");
  }

  private static Optional<String> format(TaskRecord record) {
    AnswerFormat format = record.family().answerFormat();
    List<AnswerFormat> asked = inPlaceOf(format, record, FORMATS);
    return asked.isEmpty()
        ? Optional.empty()
        : Optional.of(disagree(
            "the answer to " + record.family().id() + " is an " + format.label(),
            "asks for an " + asked.get(0).label()));
  }

  private static Optional<String> constants(Wording wording, List<String> stated) {
    return Optional.of(wording.constants())
        .filter(usual -> usual.size() == stated.size() && !usual.equals(stated))
        .map(usual -> wording.family().id() + " is always scored with the numbers " + usual
            + ", but the instruction states " + stated + "; restore them");
  }

  private static String disagree(String fields, String instruction) {
    return fields + ", but the instruction " + instruction + "; correct one of them";
  }
}
