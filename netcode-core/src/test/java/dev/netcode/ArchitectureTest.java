package dev.netcode;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaModifier.FINAL;
import static com.tngtech.archunit.core.domain.JavaModifier.PROTECTED;
import static com.tngtech.archunit.core.domain.JavaModifier.PUBLIC;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  /** A package may use only those of earlier rows. */
  private static final List<List<String>> ROWS =
      List.of(
          List.of("math", "field", "transport", "bits", "history", "acks", "platform"),
          List.of("schema", "session"),
          List.of("catalog", "compression"),
          List.of("game", "report"),
          List.of("simulation", "timing", "input", "smoothing", "interpolation"),
          List.of("recording"),
          List.of("bridge"),
          List.of("messaging"),
          List.of("bulk"),
          List.of("replication"),
          List.of("prediction"),
          List.of("protocol"),
          List.of("client", "server"));

  private static final JavaClasses CORE =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("dev.netcode");

  @Test
  void packagesDependOnlyOnEarlierRows() {
    // Acks are written as bits, and that is the one dependency within a row.
    List<String> allowed = new ArrayList<>(List.of("java..", "org.slf4j", "org.jspecify.."));
    for (List<String> row : ROWS) {
      for (String name : row) {
        List<String> usable = new ArrayList<>(allowed);
        usable.add("dev.netcode." + name);
        usable.add(name.equals("acks") ? "dev.netcode.bits" : "");
        classes()
            .that()
            .resideInAPackage("dev.netcode." + name)
            .should()
            .onlyDependOnClassesThat()
            .resideInAnyPackage(usable.toArray(String[]::new))
            .allowEmptyShould(true)
            .check(CORE);
      }
      row.forEach(name -> allowed.add("dev.netcode." + name));
    }
    assertThat(CORE.stream().map(JavaClass::getPackageName).distinct()).isSubsetOf(allowed);
  }

  @Test
  void theBridgeShowsOnlyThePublicApiAndItself() {
    String allowed = "(java\\.|dev\\.netcode\\.(bridge|field|math|game|report)\\.).*";
    List<JavaClass> shown = new ArrayList<>();
    for (JavaClass type : CORE.getPackage("dev.netcode.bridge").getClasses()) {
      if (type.getModifiers().contains(PUBLIC)) {
        shown.addAll(type.getAllRawSuperclasses());
        shown.addAll(type.getAllRawInterfaces());
        type.getMembers().stream()
            .filter(
                member -> !Collections.disjoint(member.getModifiers(), Set.of(PUBLIC, PROTECTED)))
            .forEach(member -> shown.addAll(member.getAllInvolvedRawTypes()));
      }
    }
    assertThat(shown)
        .filteredOn(type -> !type.isPrimitive())
        .extracting(JavaClass::getName)
        .isNotEmpty()
        .allMatch(name -> name.matches(allowed));
  }

  @Test
  void theCoreHasNoSocketsThreadsOrClock() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.net..")
        .orShould()
        .callConstructorWhere(
            describe("a thread", call -> call.getTargetOwner().isAssignableTo(Thread.class)))
        .orShould()
        .dependOnClassesThat()
        .haveNameMatching(
            "java.util.concurrent.Executors|java.util.Timer|java.time.(Clock|Instant)")
        .orShould()
        .callMethod(System.class, "nanoTime")
        .orShould()
        .callMethod(System.class, "currentTimeMillis")
        .check(CORE);
  }

  @Test
  void theCoreHasNoMutableStatics() {
    fields().that().areStatic().should().haveModifier(FINAL).check(CORE);
  }

  @Test
  void mathIsStrict() {
    Set<String> platformDependent =
        Set.of("sin", "cos", "tan", "asin", "acos", "atan", "atan2", "exp", "log", "pow", "hypot");
    noClasses()
        .that()
        .resideInAnyPackage("dev.netcode.math", "dev.netcode.schema")
        .should()
        .callMethodWhere(
            describe(
                "a function of Math that may differ between machines",
                call ->
                    call.getTargetOwner().isEquivalentTo(Math.class)
                        && platformDependent.contains(call.getName())))
        .check(CORE);
  }
}
