package dev.berth.deepdesk;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableMap;
import dev.berth.deepdesk.internal.desk.CargoRow;
import dev.berth.deepdesk.internal.desk.Level;
import dev.berth.deepdesk.internal.hard.HardGenerator;
import dev.berth.deepdesk.internal.model.Workbooks;
import dev.berth.deepdesk.internal.portal.Site;
import dev.berth.deepdesk.internal.scenario.Entry;
import dev.berth.deepdesk.internal.scenario.Facts;
import dev.berth.deepdesk.internal.scenario.Origin;
import dev.berth.deepdesk.internal.scenario.standard.Generator;
import dev.berth.deepdesk.internal.score.Scorer;
import dev.berth.deepdesk.internal.score.TaskKind;
import dev.berth.deepdesk.internal.tools.WorkbookTools;
import dev.berth.eval.io.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** What is made of one scenario, each part when it is first needed. */
final class Materials {
  final Origin origin;

  private final Supplier<Facts> facts;
  private final Supplier<Site> site;
  private final Supplier<Workbooks> workbooks;
  private final Supplier<Scorer> scorer;
  private final Supplier<byte[]> startingWorkbook;

  Materials(Origin origin) {
    this.origin = origin;
    facts = Suppliers.memoize(() ->
        origin.level() == Level.HARD ? HardGenerator.generate(origin) : Generator.generate(origin));
    site = Suppliers.memoize(() -> new Site(facts()));
    workbooks = Suppliers.memoize(() -> new Workbooks(facts()));
    scorer = Suppliers.memoize(() -> new Scorer(facts(), workbooks));
    startingWorkbook = Suppliers.memoize(() -> workbooks().start());
  }

  Facts facts() {
    return facts.get();
  }

  Site site() {
    return site.get();
  }

  Workbooks workbooks() {
    return workbooks.get();
  }

  Scorer scorer() {
    return scorer.get();
  }

  /** Returns the files that a task's agent is given. */
  Map<String, byte[]> inputs(TaskKind kind) {
    return switch (kind) {
      case VESSEL_RECON -> Map.of();
      case CARGO_RECONCILIATION -> Map.of(Instructions.DOSSIER, json(dossier()));
      case SCHEDULE_UPDATE ->
        ImmutableMap.of(
            WorkbookTools.START,
            startingWorkbook.get(),
            Instructions.DECISIONS,
            json(CargoRow.decisionsWithShips(facts().answers())));
      case FULL_UPDATE -> Map.of(WorkbookTools.START, startingWorkbook.get());
    };
  }

  private Map<String, ?> dossier() {
    return Map.of(
        "entries",
        facts().entries().stream()
            .filter(Entry::isTracked)
            .map(entry -> ImmutableMap.of(
                "cargo_id",
                entry.id(),
                "vessel",
                entry.answer().vessel(),
                "records",
                entry.records()))
            .toList());
  }

  byte[] rightAnswer(TaskKind kind) {
    List<CargoRow> rows = facts().answers();
    if (kind.takesWorkbook()) {
      return workbooks().with(rows);
    }
    return json(kind == TaskKind.VESSEL_RECON ? CargoRow.cargoes(rows) : CargoRow.decisions(rows));
  }

  /** Returns a copy of the portal, by file name. */
  Map<String, byte[]> portalFiles() {
    Map<String, byte[]> files = new LinkedHashMap<>();
    site().staticCopy().forEach((name, content) -> files.put("portal/" + name, content));
    return files;
  }

  private static byte[] json(Map<String, ?> value) {
    return (Json.indent(value) + "\n").getBytes(UTF_8);
  }
}
