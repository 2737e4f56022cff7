package dev.berth.flowbench;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Recognises a wrong answer that states the right value. It only explains a loss and never changes
 * a score, and where an answer could mean another value it says nothing.
 */
final class FormFault {
  private static final int MAX_ANSWER_LENGTH = 100_000;
  private static final int MAX_NUMBER_LENGTH = 64;

  private static final String UNIT = "(?i:usd|eur|jpy|brl|bps?)";
  // A number must stand alone: the 5 of "t5", "5k" or "1.5" is none.
  private static final String START = "(?<![\\p{Alnum}.])(?<!\\p{Alnum}_)";
  private static final String DIGITS =
      "(?>[0-9]{1,3}(?: [0-9]{3}(?![0-9])){1,8}|[0-9]+)(?:[.,'_][0-9]+){0,8}+";
  private static final String EXPONENT = "(?:[eE][-+]?[0-9]{1,3})?+";
  private static final String END = "(?=" + UNIT + "\\b|_*+(?!\\p{Alnum}))";
  private static final Pattern NUMBER = Pattern.compile(
      "(?:" + START + "(?:[-+]\\p{Sc}?)?|(?<=" + UNIT + "))" + DIGITS + EXPONENT + END);
  private static final Pattern GROUPED = Pattern.compile(
      "([-+]?[1-9][0-9]{0,2}([.,'_ ])(?:[0-9]{2,3}\\2)*[0-9]{3})(?:(?!\\2)[.,]0+)?");
  private static final Pattern CODE = Pattern.compile("(?<![A-Za-z])(?i:"
      + String.join("|", Vocabulary.RATE_BY_CURRENCY.keySet()) + ")(?![A-Za-z])");
  private static final Pattern CONCLUSION = Pattern.compile(
      "(?i)\\b(?:answer|total|result)[\"*]{0,3}\\s{0,3}(?:is\\b|[:=])|=|\\\\boxed|</think>");
  private static final Pattern HEDGE = Pattern.compile(
      "(?i)(?:\\b(?:not|than|least|most|over|under|minus|negative)|n't|!=|\u2260|(?<![-=\\p{Alpha}])>|<)[\\s=*$\"`]{0,4}\\z");
  private static final Pattern MAGNITUDE =
      Pattern.compile("(?i) ?(?:%|percent|hundred|thousand|million|billion)");

  private FormFault() {}

  /** Says what is wrong with the form, if the answer's value is the gold. */
  static Optional<String> find(String answer, String gold, TaskRecord record) {
    // A reply that was cut off in the middle of its reasoning has given no answer.
    if (answer.length() > MAX_ANSWER_LENGTH
        || answer.lastIndexOf("<think>") > answer.lastIndexOf("</think>")) {
      return Optional.empty();
    }
    String text = Normalizer.normalize(answer, Normalizer.Form.NFKC)
        .replace('\u2212', '-')
        .replace('\u2013', '-')
        .replace('\u2019', '\'');
    boolean code = record.family().answerFormat() == AnswerFormat.CODE;
    Predicate<String> isGold =
        code ? gold::equalsIgnoreCase : number -> means(number, new BigDecimal(gold));
    Pattern value = code ? CODE : NUMBER;
    return Stream.of(text, conclusion(text))
        .flatMap(part -> onlyValue(part, value, isGold, record).stream())
        .findFirst()
        .map(stated -> stated.equals(text)
            ? spelling(stated, gold, code)
            : "there is other text around the value");
  }

  /** Returns what follows the last "answer is" or the like, or else the last line. */
  private static String conclusion(String text) {
    int start = CONCLUSION
        .matcher(text)
        .results()
        .mapToInt(MatchResult::end)
        .max()
        .orElse(text.lastIndexOf('\n') + 1);
    // "!= 17" and a list of candidates, one on each line, conclude nothing.
    boolean denied = HEDGE.matcher(text).region(Math.max(0, start - 16), start).find();
    boolean listed =
        text.lines().filter(line -> NUMBER.matcher(line.strip()).matches()).count() > 1;
    return denied || listed ? "" : text.substring(start);
  }

  /** Returns the gold as written, if the text puts forward no other value. */
  private static Optional<String> onlyValue(
      String text, Pattern value, Predicate<String> isGold, TaskRecord record) {
    Set<String> inQuestion = value
        .matcher(record.instruction())
        .results()
        .map(MatchResult::group)
        .collect(Collectors.toSet());
    List<MatchResult> found = value.matcher(text).results().toList();
    // An answer may repeat the question's months and limits; they are not its values.
    List<MatchResult> own =
        found.stream().filter(one -> !inQuestion.contains(one.group())).toList();
    List<MatchResult> values = own.isEmpty()
        ? found.stream().filter(one -> !isMonth(one.group(), record.cell())).toList()
        : own;
    boolean onlyGold =
        values.stream().allMatch(one -> isGold.test(one.group()) && !isQualified(text, one));
    return values.stream().findFirst().filter(first -> onlyGold).map(MatchResult::group);
  }

  private static boolean isMonth(String value, Cell cell) {
    return value.equals(String.valueOf(cell.monthStart()))
        || value.equals(String.valueOf(cell.monthEnd()));
  }

  private static boolean isQualified(String text, MatchResult value) {
    return HEDGE
            .matcher(text)
            .region(Math.max(0, value.start() - 16), value.start())
            .useTransparentBounds(true)
            .find()
        || MAGNITUDE.matcher(text).region(value.end(), text.length()).lookingAt();
  }

  private static boolean means(String written, BigDecimal gold) {
    if (written.length() > MAX_NUMBER_LENGTH) {
      return false;
    }
    String number = written.replaceAll("\\p{Sc}", "");
    Matcher grouped = GROUPED.matcher(number);
    if (grouped.matches() && equal(grouped.group(1).replace(grouped.group(2), ""), gold)) {
      return true;
    }
    // "17,000" is seventeen thousand to nearly every model, so it is no way of writing 17.
    return !(grouped.matches() && number.contains(",")) && equal(number.replace(',', '.'), gold);
  }

  private static boolean equal(String number, BigDecimal gold) {
    try {
      return new BigDecimal(number).compareTo(gold) == 0;
    } catch (NumberFormatException severalPointsOrGroups) {
      return false;
    }
  }

  private static String spelling(String stated, String gold, boolean code) {
    if (stated.equals(gold)) {
      return "it uses look-alike characters";
    } else if (code) {
      return "the code must be in upper case";
    } else if (stated.matches("[-+]?[0-9]+")) {
      return "it has a leading zero or a needless sign";
    } else if (stated.replaceAll("[,.'_ ]", "").equals(gold)) {
      return "it has a thousands separator";
    }
    return "it is not written as a plain integer";
  }
}
