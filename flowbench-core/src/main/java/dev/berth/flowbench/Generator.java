package dev.berth.flowbench;

import static com.google.common.collect.ImmutableSet.toImmutableSet;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import com.google.common.math.IntMath;
import dev.berth.eval.fault.InputException;
import dev.berth.flowbench.internal.question.Cell;
import dev.berth.flowbench.internal.question.Family;
import dev.berth.flowbench.internal.question.Questions;
import dev.berth.flowbench.internal.question.TaskRecord;
import dev.berth.flowbench.internal.question.Vocabulary;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Held-out generator v1. For each family it walks the cells in an order that the salt fixes, and
 * takes those whose answer is neither trivial nor too common. Its output must never change.
 *
 * <p>It walks the 240 cells of two months or more, and takes those with 5 to 45 orders and an
 * answer above 0. No answer may serve more than a tenth of a family, rounded up. No cell may allow
 * a shortcut: a tied top seller, as many customers as orders, dollars as the local currency,
 * delayed revenue equal to all revenue, or a burden with a zero term. If a family falls short,
 * generation fails, and no rule is relaxed.
 */
final class Generator {
  private static final int FEWEST_ORDERS = 5;
  private static final int MOST_ORDERS = 45;
  private static final ImmutableList<Cell> CELLS = allCells();

  private final Salt salt;
  private final World world;
  private final Plans plans;
  private final int tasksPerFamily;

  private Generator(Salt salt, World world, int tasksPerFamily) {
    this.salt = salt;
    this.world = world;
    this.plans = new Plans(world);
    this.tasksPerFamily = tasksPerFamily;
  }

  static Split generate(Salt salt, World world, int tasksPerFamily) {
    if (salt.isEmpty()) {
      throw new InputException("a held-out split needs a salt that is not empty");
    }
    if (tasksPerFamily < 1) {
      throw new InputException(
          "a split needs at least 1 task in each family, got " + tasksPerFamily);
    }
    Generator generator = new Generator(salt, world, tasksPerFamily);
    return new Split(
        Split.generatedId(salt, tasksPerFamily),
        Stream.of(Family.values()).flatMap(generator::records).toList());
  }

  /** Returns one task of a family, for a world that is used once. */
  static TaskRecord one(Salt salt, World world, Family family) {
    return new Generator(salt, world, 1).records(family).findFirst().orElseThrow();
  }

  private Stream<TaskRecord> records(Family family) {
    List<Cell> cells = family == Family.CURRENCY_LOOKUP ? oneCellForEachRegion() : choose(family);
    return IntStream.range(0, cells.size())
        .mapToObj(n -> new TaskRecord(
            id(world.id(), family, n), family, cells.get(n), Questions.of(family, cells.get(n))));
  }

  /** Returns the ids of a whole split, which need no salt. */
  static Set<String> ids(String worldId, int tasksPerFamily) {
    return Stream.of(Family.values())
        .flatMap(family -> IntStream.range(
                0, family == Family.CURRENCY_LOOKUP ? Vocabulary.REGIONS.size() : tasksPerFamily)
            .mapToObj(n -> id(worldId, family, n)))
        .collect(toImmutableSet());
  }

  private static String id(String worldId, Family family, int number) {
    return worldId + "_depth" + family.depth() + "_" + family.id() + "_t" + number;
  }

  private static List<Cell> oneCellForEachRegion() {
    return Vocabulary.REGIONS.stream()
        .map(region -> new Cell(region, "A", 202601, 202606))
        .toList();
  }

  private List<Cell> choose(Family family) {
    int mostWithOneAnswer = IntMath.divide(tasksPerFamily, 10, RoundingMode.CEILING);
    Multiset<Long> answers = HashMultiset.create();
    List<Cell> taken = new ArrayList<>();
    for (Cell cell : shuffled(family)) {
      List<Long> orders = plans.orders(cell);
      long answer = Long.parseLong(plans.answer(family, cell));
      if (FEWEST_ORDERS <= orders.size()
          && orders.size() <= MOST_ORDERS
          && answer > 0
          && answers.count(answer) < mostWithOneAnswer
          && hasNoShortcut(family, cell, orders, answer)) {
        answers.add(answer);
        taken.add(cell);
        if (taken.size() == tasksPerFamily) {
          return taken;
        }
      }
    }
    throw new InputException(
        "world " + world.id() + " has only " + taken.size() + " fit tasks of the family "
            + family.id() + ", not " + tasksPerFamily + "; choose another count or another salt");
  }

  private List<Cell> shuffled(Family family) {
    ImmutableMap<Cell, Integer> ranks = Maps.toMap(
        CELLS,
        cell -> salt.hash(
            "pick",
            family.id(),
            cell.region(),
            cell.category(),
            cell.monthStart(),
            cell.monthEnd()));
    return ranks.entrySet().stream()
        .sorted(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Refuses a cell where a tie decides, or where skipping a step would still give the answer. */
  private boolean hasNoShortcut(Family family, Cell cell, List<Long> orders, long answer) {
    return switch (family) {
      case TOP_PRODUCT_LOOKUP, REORDER_SHORTFALL ->
        world
                .topSellers(cell.region(), cell.category(), cell.monthStart(), cell.monthEnd())
                .size()
            == 1;
      case UNIQUE_CUSTOMER_COUNT -> answer < orders.size();
      case LOCAL_NET_REVENUE -> !cell.region().equals("NA");
      case DELAYED_NET_REVENUE -> answer != plans.net(orders);
      case DELAY_SLA_BURDEN -> plans.delayedCount(orders) > 0 && plans.breachCount(orders) > 0;
      default -> true;
    };
  }

  private static ImmutableList<Cell> allCells() {
    ImmutableList.Builder<Cell> cells = ImmutableList.builder();
    for (String region : Vocabulary.REGIONS) {
      for (String category : Vocabulary.CATEGORIES) {
        for (List<Integer> window : Lists.cartesianProduct(Vocabulary.MONTHS, Vocabulary.MONTHS)) {
          if (window.get(0) < window.get(1)) {
            cells.add(new Cell(region, category, window.get(0), window.get(1)));
          }
        }
      }
    }
    return cells.build();
  }
}
