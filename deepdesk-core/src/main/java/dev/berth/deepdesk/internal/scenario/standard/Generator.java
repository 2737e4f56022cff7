package dev.berth.deepdesk.internal.scenario.standard;

import dev.berth.deepdesk.internal.desk.Close;
import dev.berth.deepdesk.internal.desk.Rulebook;
import dev.berth.deepdesk.internal.desk.Terminal;
import dev.berth.deepdesk.internal.scenario.Draws;
import dev.berth.deepdesk.internal.scenario.Evidence;
import dev.berth.deepdesk.internal.scenario.Facts;
import dev.berth.deepdesk.internal.scenario.Flows;
import dev.berth.deepdesk.internal.scenario.Origin;
import dev.berth.deepdesk.internal.scenario.Stocks;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Makes a scenario: a pure function of its origin and {@link Facts#VERSION}. */
public final class Generator {
  private static final int MOST_TRIES = 100;
  private static final List<LocalDate> CLOCK_CHANGES =
      List.of(LocalDate.of(2026, 3, 29), LocalDate.of(2026, 10, 25));
  private static final List<LocalDate> TRADING_DAYS = LocalDate.of(2026, 1, 1)
      .datesUntil(LocalDate.of(2027, 1, 1))
      .filter(
          day -> EnumSet.range(DayOfWeek.TUESDAY, DayOfWeek.FRIDAY).contains(day.getDayOfWeek()))
      .toList();

  private Generator() {}

  public static Facts generate(long seed) {
    return generate(Origin.standard(seed));
  }

  public static Facts generate(Origin origin) {
    Draws draws = new Draws(origin.key());
    for (int tries = 0; tries < MOST_TRIES; tries++) {
      try {
        Facts facts = draw(origin, draws);
        if (movesTheBalance(facts)) {
          return facts;
        }
      } catch (Berths.FullException e) {
        // The next draw has other opening stocks and ships.
      }
    }
    throw new IllegalStateException("no scenario could be drawn for " + origin);
  }

  private static Facts draw(Origin origin, Draws draws) {
    Close close = new Close(draws.pick(TRADING_DAYS));
    int firstTrapDay = 2;
    if (origin.seed() % 4 == 0) {
      LocalDate change = draws.pick(CLOCK_CHANGES);
      close = new Close(draws.pick(TRADING_DAYS.stream()
          .filter(day -> day.isBefore(change.minusDays(1)) && new Close(day).inWindow(change))
          .toList()));
      firstTrapDay = (int) ChronoUnit.DAYS.between(close.day(), change);
    }
    Map<Terminal, Integer> opening = Stocks.drawOpening(Terminal.ALL, draws);

    Stage stage = new Stage(close, opening, draws);
    Press press = new Press(stage);
    Cast cast = new Cast(stage, press);
    new Arrivals(stage, press, cast).add(firstTrapDay);
    new Doubts(stage, press, cast).add();
    new Chatter(stage, press, cast).add();

    return new Facts(
        origin,
        close,
        Rulebook.whole(close),
        stage.ships.stream()
            .flatMap(ship -> ship.records().stream())
            .distinct()
            .sorted(
                Comparator.comparing(Evidence::published).reversed().thenComparing(Evidence::id))
            .toList(),
        draws.shuffled(cast.claims()).stream().map(Claim::toEntry).toList(),
        opening,
        Flows.draw(close, draws));
  }

  /**
   * Workbook tasks score the share of the prior close's error that is closed, so there must be
   * some.
   */
  private static boolean movesTheBalance(Facts facts) {
    Stocks prior = facts.stocks(facts.priorRows());
    Stocks today = facts.stocks(facts.answers());
    return IntStream.range(0, Close.WINDOW_DAYS)
        .anyMatch(day -> Math.abs(prior.lngMcm(day) - today.lngMcm(day)) > 10);
  }
}
