package dev.berth.flowbench.internal.question;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.berth.eval.io.Text;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The words in which upstream or the generator asks one family's question, whatever the cell. Only
 * the whole of them shows the family, since a few words more can make it another question.
 *
 * @param digest of the words in lower case, without the cell, numbers or punctuation
 * @param constants the numbers that it states besides the months, which the plans rely on
 */
record Wording(String digest, Family family, List<String> constants) {
  private static final Pattern CELL =
      Pattern.compile("\\b20[0-9]{4}\\b|\\b(na|eu|apac|latam)\\b|(?<=category )[a-d]\\b");
  private static final Pattern WORD = Pattern.compile("\\p{L}+");
  private static final Pattern NUMBER = Pattern.compile("[0-9]+");

  private static final ImmutableList<Wording> UPSTREAM = ImmutableList.of(
      new Wording("167ce51a5069d3d2", Family.CURRENCY_LOOKUP, List.of()),
      new Wording("bb91ae3bfa902f91", Family.TOP_PRODUCT_LOOKUP, List.of("1")),
      new Wording("7c84e1ad9cef4bee", Family.ORDER_COUNT, List.of()),
      new Wording("f0dc63fa927d1dec", Family.UNIQUE_CUSTOMER_COUNT, List.of()),
      new Wording("7ac95e96b05ace7c", Family.NET_REVENUE_USD, List.of()),
      new Wording("3bee8d97fea98058", Family.REFUND_SHARE_BP, List.of("10000", "0")),
      new Wording("937db534e96e6d8c", Family.LOCAL_NET_REVENUE, List.of()),
      new Wording("a375e626548ce9bb", Family.MARGIN_AFTER_REFUNDS, List.of()),
      new Wording("48de21a0b52b8131", Family.REORDER_SHORTFALL, List.of("4", "1", "21", "0")),
      new Wording("1f2b98ee7402da58", Family.DELAYED_NET_REVENUE, List.of()),
      new Wording("9d5ae7ad35840eb2", Family.DELAY_SLA_BURDEN, List.of("24", "120")),
      new Wording("a2878ed3ca9dc167", Family.BREACHED_TICKET_REVENUE, List.of("24", "120")));

  private static final ImmutableMap<String, Wording> BY_DIGEST = Maps.uniqueIndex(
      Stream.concat(UPSTREAM.stream(), Stream.of(Family.values()).map(Wording::generated))
          .iterator(),
      Wording::digest);

  private static Wording generated(Family family) {
    String question = withoutTheCell(Questions.of(family, new Cell("NA", "A", 202601, 202606)));
    return new Wording(digestOf(question), family, numbersIn(question));
  }

  /** Returns what an instruction has in common with those that ask the same of other cells. */
  static String withoutTheCell(String instruction) {
    return CELL.matcher(Text.lower(instruction)).replaceAll("");
  }

  /** Returns the wording of a question {@linkplain #withoutTheCell without its cell}, if known. */
  static Optional<Wording> of(String question) {
    return Optional.ofNullable(BY_DIGEST.get(digestOf(question)));
  }

  static List<String> numbersIn(String question) {
    return all(NUMBER, question);
  }

  private static String digestOf(String question) {
    return Text.sha256(String.join(" ", all(WORD, question))).substring(0, 16);
  }

  private static List<String> all(Pattern wanted, String text) {
    return wanted.matcher(text).results().map(MatchResult::group).toList();
  }
}
