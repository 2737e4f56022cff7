package dev.berth.flowbench;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import java.text.Normalizer;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Recognises a wrong answer that states the right value. It only explains a loss, and never changes
 * a score.
 *
 * <p>A reply is read at its plainest statement: what follows "answer:", or else a line that is only
 * a value, or else what is in bold, or else the last sentence with a value. That statement must put
 * forward no value but the gold.
 */
final class FormFault {
  private static final int MAX_ANSWER_LENGTH = 100_000;

  private static final Pattern CODE = Pattern.compile("(?<![A-Za-z])(?:(?i:"
      + String.join("|", Vocabulary.RATE_BY_CURRENCY.keySet()) + ")|[A-Z]{3})(?![A-Za-z])");
  private static final Pattern DECLARED = Pattern.compile(
      "(?i)(?:\\banswer[\"*]{0,3} ?(?:is\\b|[:=>])|\\\\boxed)[\\s:*]{0,9}+([^\n]{0,200})");
  private static final Pattern DECORATION = Pattern.compile("[*_`$\"\\s]");
  private static final Pattern BOLD = Pattern.compile("\\*\\*([^*\n]{1,200})\\*\\*");
  private static final Pattern ASIDE = Pattern.compile("\\([^()\n]{0,200}\\)");
  private static final Splitter SENTENCES = Splitter.onPattern("(?<=[.!?])\\s|\n(?! ?[-*] )");
  private static final Pattern EQUALS = Pattern.compile("(?<![!<>])=");
  private static final Pattern GIVING_UP =
      Pattern.compile("(?i)\\b(?:cannot|can't|could not|couldn't|unable|failed|error)\\b");
  private static final Pattern HEDGE = Pattern.compile(
      "(?i)(?:\\b(?:not|than|least|most|over|under|minus|negative)|n't|!=|\u2260|(?<![-=\\p{Alpha}])>|<)(?: exactly| quite)?[\\s=*$\"`]{0,4}\\z");
  private static final Pattern MAGNITUDE =
      Pattern.compile("(?i) ?(?:%|percent|hundred|thousand|million|billion)");

  private final String gold;
  private final boolean code;
  private final Pattern value;
  private final Set<String> dates;
  private final Set<String> inQuestion;

  private FormFault(String gold, TaskRecord record) {
    this.gold = gold;
    code = record.family().answerFormat() == AnswerFormat.CODE;
    value = code ? CODE : WrittenNumber.PATTERN;
    Cell cell = record.cell();
    dates = Stream.of(cell.monthStart(), cell.monthEnd(), cell.monthStart() / 100)
        .map(String::valueOf)
        .collect(Collectors.toSet());
    inQuestion = value
        .matcher(record.instruction())
        .results()
        .map(MatchResult::group)
        .collect(Collectors.toSet());
  }

  /** Says what is wrong with the form, if the answer's value is the gold. */
  static Optional<String> find(String answer, String gold, TaskRecord record) {
    int thinkingEnd = answer.lastIndexOf("</think>");
    // A reply that was cut off in the middle of its reasoning has given no answer.
    if (answer.length() > MAX_ANSWER_LENGTH || answer.lastIndexOf("<think>") > thinkingEnd) {
      return Optional.empty();
    }
    String text = Normalizer.normalize(
            answer.substring(Math.max(0, thinkingEnd)), Normalizer.Form.NFKC)
        .replace('\u2212', '-')
        .replace('\u2013', '-')
        .replace('\u2019', '\'')
        .replace("{,}", ",");
    return new FormFault(gold, record).diagnose(text);
  }

  private Optional<String> diagnose(String text) {
    if (value.matcher(text).matches()) {
      return isGold(text) ? Optional.of(spelling(text)) : Optional.empty();
    }
    String withoutAsides = ASIDE.matcher(text).replaceAll(" ");
    return statement(hasValue(withoutAsides) ? withoutAsides : text)
        .filter(this::statesOnlyGold)
        .map(statement -> "there is other text around the value");
  }

  private Optional<String> statement(String text) {
    return last(DECLARED.matcher(text).results().map(found -> firstSentence(found.group(1))))
        .map(FormFault::afterWorking)
        .or(() -> joined(text.lines()
            .filter(
                line -> value.matcher(DECORATION.matcher(line).replaceAll("")).matches())))
        .or(() -> GIVING_UP.matcher(text).find() ? Optional.empty() : inProse(text));
  }

  private Optional<String> inProse(String text) {
    Optional<String> bold = last(BOLD.matcher(text)
        .results()
        .filter(found -> !isQualified(text, found))
        .map(found -> found.group(1)));
    return bold.or(() -> last(SENTENCES.splitToStream(text))).map(FormFault::afterWorking);
  }

  private Optional<String> last(Stream<String> parts) {
    List<String> all = parts.filter(this::hasValue).toList();
    List<String> own =
        all.stream().filter(part -> values(part).stream().anyMatch(this::isOwn)).toList();
    return (own.isEmpty() ? all : own).stream().reduce((earlier, later) -> later);
  }

  private static Optional<String> joined(Stream<String> lines) {
    return Optional.of(lines.collect(joining("\n"))).filter(text -> !text.isEmpty());
  }

  private static String firstSentence(String text) {
    return SENTENCES.split(text).iterator().next();
  }

  /** Returns the 17 of "12 + 5 = 17". */
  private static String afterWorking(String statement) {
    return statement.substring(
        EQUALS.matcher(statement).results().mapToInt(MatchResult::end).max().orElse(0));
  }

  private boolean statesOnlyGold(String statement) {
    List<MatchResult> all = values(statement);
    // A reply may repeat the question's limits, which are its value only if it has no other.
    List<MatchResult> own = all.stream().filter(this::isOwn).toList();
    return !all.isEmpty()
        && (own.isEmpty() ? all : own)
            .stream().allMatch(one -> isGold(one.group()) && !isQualified(statement, one));
  }

  private List<MatchResult> values(String text) {
    return value
        .matcher(text)
        .results()
        .filter(one -> !dates.contains(one.group()) || isGold(one.group()))
        .toList();
  }

  private boolean hasValue(String text) {
    return !values(text).isEmpty();
  }

  private boolean isOwn(MatchResult found) {
    return !inQuestion.contains(found.group());
  }

  private boolean isGold(String written) {
    return code ? gold.equalsIgnoreCase(written) : WrittenNumber.means(written, gold);
  }

  private static boolean isQualified(String text, MatchResult found) {
    return HEDGE
            .matcher(text)
            .region(Math.max(0, found.start() - 24), found.start())
            .useTransparentBounds(true)
            .find()
        || MAGNITUDE.matcher(text).region(found.end(), text.length()).lookingAt();
  }

  private String spelling(String stated) {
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
