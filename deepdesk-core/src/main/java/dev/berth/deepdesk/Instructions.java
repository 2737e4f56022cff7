package dev.berth.deepdesk;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import dev.berth.deepdesk.internal.desk.Bundled;
import dev.berth.deepdesk.internal.desk.Close;
import dev.berth.deepdesk.internal.desk.Rulebook;
import dev.berth.deepdesk.internal.score.TaskKind;
import java.util.List;

/** What an agent is told. */
final class Instructions {
  static final int VERSION = 2;
  static final String DOSSIER = "dossier.json";
  static final String DECISIONS = "decisions.json";

  private static final ListMultimap<String, String> BRIEFS =
      Bundled.sections(Instructions.class, "briefs.txt");

  private static final List<String> RULES =
      List.of("Desk rules", "Terminals and units", "Critical penalties");

  private Instructions() {}

  static String of(TaskKind kind, Close close) {
    return brief(kind) + "\n\n" + Rulebook.sections(close, headings(kind));
  }

  /** Returns version 1, by whose digest the runs that were made with it are recognised. */
  static String first(TaskKind kind, Close close) {
    return brief(kind) + "\n\n" + Rulebook.firstSections(close, headings(kind));
  }

  private static List<String> headings(TaskKind kind) {
    return ImmutableList.copyOf(Iterables.concat(formatOf(kind), RULES));
  }

  static String brief(TaskKind kind) {
    return String.join("\n\n", Iterables.concat(BRIEFS.get("all"), BRIEFS.get(kind.number())));
  }

  static String format(TaskKind kind, Close close) {
    return Rulebook.sections(close, formatOf(kind)).strip();
  }

  static String rules(Close close) {
    return Rulebook.sections(close, RULES).strip();
  }

  private static List<String> formatOf(TaskKind kind) {
    return switch (kind) {
      case VESSEL_RECON -> List.of("Format of a cargo list", "How answers are read");
      case CARGO_RECONCILIATION -> List.of("Format of a decision table", "How answers are read");
      case SCHEDULE_UPDATE, FULL_UPDATE -> List.of("Editing the workbook");
    };
  }
}
