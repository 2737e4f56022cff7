package dev.berth.cli;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.GeneralCodingRules;
import dev.berth.eval.score.Verifier;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

/** Here, since this module sees all the others. */
class ArchitectureTest {
  private static final JavaClasses BERTH = new ClassFileImporter()
      // ArchUnit's own rule misses them in a build folder that berth.target names.
      .withImportOption(location -> !location.contains("/test-classes/"))
      .importPackages("dev.berth");

  /** Each may use those in the rows before it, and none in its own row. */
  private static final List<List<String>> MODULES = List.of(
      List.of("eval"),
      List.of("process"),
      List.of(
          "deepdesk",
          "flowbench",
          "userbench",
          "langchain4j",
          "sandbox",
          "mcp",
          "harbor",
          "openenv"),
      List.of("cli"));

  /** The packages of eval-common. Each may use those in its own row too. */
  private static final List<List<String>> LAYERS = List.of(
      List.of("fault", "io", "internal"),
      List.of("tool", "score", "table", "plugin", "model", "agent", "task", "internal.substrate"),
      List.of("pack"),
      List.of("internal.store", "internal.stats"),
      List.of("internal.engine", "internal.summary", "internal.compare"),
      List.of("run"),
      List.of("report", "predictions"));

  private static String moduleOf(JavaClass type) {
    return type.getPackageName().replaceFirst("dev\\.berth\\.(?:eval\\.(?=harbor))?(\\w+).*", "$1");
  }

  private static int rowOf(String name, List<List<String>> rows) {
    int row = Iterables.indexOf(rows, names -> names.contains(name));
    assertThat(row).as("%s has a place", name).isNotNegative();
    return row;
  }

  /** Returns each use of one of Berth's classes by another that a rule forbids. */
  private static List<String> uses(BiPredicate<JavaClass, JavaClass> forbidden) {
    return BERTH.stream()
        .flatMap(user -> user.getDirectDependenciesFromSelf().stream()
            .map(use -> use.getTargetClass().getBaseComponentType())
            .filter(used ->
                used.getPackageName().startsWith("dev.berth.") && forbidden.test(user, used))
            .map(used -> user.getName() + " uses " + used.getName()))
        .distinct()
        .toList();
  }

  @Test
  void modulesUseOnlyThoseBelowThem() {
    assertThat(uses((user, used) -> !moduleOf(user).equals(moduleOf(used))
            && rowOf(moduleOf(user), MODULES) <= rowOf(moduleOf(used), MODULES)))
        .isEmpty();
  }

  @Test
  void theCoresLayersUseOnlyThoseBeforeThem() {
    ToIntFunction<JavaClass> layer =
        type -> rowOf(type.getPackageName().substring("dev.berth.eval.".length()), LAYERS);

    assertThat(uses((user, used) ->
            moduleOf(user).equals("eval") && layer.applyAsInt(user) < layer.applyAsInt(used)))
        .isEmpty();
  }

  @Test
  void onlyHarborsJobsUseTheInsideOfAnotherModule() {
    assertThat(uses((user, used) -> !moduleOf(user).equals(moduleOf(used))
            && used.getPackageName().contains(".internal")
            && !(user.getPackageName().contains(".harbor.internal.job")
                && used.getPackageName().endsWith(".internal.store"))))
        .isEmpty();
  }

  @Test
  void noPackageHasMoreThan25Files() {
    Map<String, Long> files = BERTH.stream()
        .filter(type -> type.isTopLevelClass() && !type.getSimpleName().startsWith("Auto"))
        .collect(groupingBy(JavaClass::getPackageName, counting()));

    assertThat(Maps.filterValues(files, count -> count > 25)).isEmpty();
  }

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.berth.(**)").should().beFreeOfCycles().check(BERTH);
  }

  @Test
  void theAgentsSideKnowsNoTaskVerifierOrRun() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.berth.eval.agent", "dev.berth.eval.tool")
        .should()
        .dependOnClassesThat(resideInAnyPackage("dev.berth.eval.task", "dev.berth.eval.run")
            .or(JavaClass.Predicates.equivalentTo(Verifier.class)))
        .check(BERTH);
  }

  @Test
  void deepDesksSolverAndAuditSeeNoAnswer() {
    noClasses()
        .that()
        .resideInAPackage("..deepdesk.internal.solver")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..deepdesk.internal.scenario..", "..deepdesk.internal.portal")
        .check(BERTH);
    noClasses()
        .that()
        .resideInAnyPackage("..deepdesk.internal.audit", "..deepdesk.internal.tools")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(".*scenario\\.(Facts|Entry|standard\\..*)")
        .check(BERTH);
  }

  @Test
  void deepDesksHardAnswersComeFromFactsAndItsDocumentsSeeNone() {
    noClasses()
        .that()
        .resideInAPackage("..deepdesk.internal.hard.ruling")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "..deepdesk.internal.hard.simulation", "..deepdesk.internal.hard.documents")
        .check(BERTH);
    noClasses()
        .that()
        .resideInAPackage("..deepdesk.internal.hard.documents")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(".*\\.(Rulings?|Entry|Trap|Simulation)")
        .check(BERTH);
  }

  @Test
  void theLibraryNeitherPrintsNorExits() {
    // The other two packages hold the main classes of processes of their own.
    noClasses()
        .that()
        .resideOutsideOfPackages(
            "dev.berth.cli..", "..sandbox.internal.child", "..harbor.export.internal")
        .should(GeneralCodingRules.ACCESS_STANDARD_STREAMS)
        .orShould()
        .callMethod(System.class, "exit", int.class)
        .orShould()
        .callMethod(Runtime.class, "exit", int.class)
        .orShould()
        .callMethod(Runtime.class, "halt", int.class)
        .orShould()
        .callMethod(System.class, "setProperty", String.class, String.class)
        .check(BERTH);
  }

  @Test
  void coreModulesUseOnlyLightLibraries() {
    classes()
        .that()
        .resideInAnyPackage("dev.berth.eval..", "dev.berth.flowbench..", "dev.berth.userbench..")
        .and()
        .resideOutsideOfPackage("..harbor..")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            "dev.berth..",
            "java..",
            "com.fasterxml.jackson..",
            "com.google..",
            "com.knuddels.jtokkit..",
            "org.apache.commons.io..",
            "org.apache.commons.statistics..",
            "org.jspecify..")
        .check(BERTH);
  }

  @Test
  void theApiShowsNoInternalOrThirdPartyType() {
    List<JavaMember> api = BERTH.stream()
        .filter(type ->
            isVisible(type) && !resideInAnyPackage("..internal..", "..cli..").test(type))
        .flatMap(type -> type.getMembers().stream())
        .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
        .toList();

    assertThat(api)
        .hasSizeGreaterThan(100)
        .allSatisfy(member -> assertThat(member.getAllInvolvedRawTypes())
            .as(member.getFullName())
            .allMatch(type -> type.getPackageName()
                .matches(
                    "java\\..*|dev\\.langchain4j\\.model\\.chat|dev\\.berth\\.(?!.*internal).*")));
  }

  @Test
  void everyPackageIsCheckedForNullsAndNamedForItsSubject() {
    assertThat(BERTH.stream().map(JavaClass::getPackage).distinct())
        .allMatch(one -> one.isAnnotatedWith(NullMarked.class))
        .noneMatch(one -> one.getName().matches(".*\\.(util|impl|manager)s?"));
  }

  private static boolean isVisible(JavaClass type) {
    return type.getModifiers().contains(JavaModifier.PUBLIC)
        && type.getEnclosingClass().map(ArchitectureTest::isVisible).orElse(true);
  }
}
