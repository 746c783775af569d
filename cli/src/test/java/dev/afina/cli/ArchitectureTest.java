package dev.afina.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Map;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

/** Holds the code to the table of modules and to the rules of style. */
final class ArchitectureTest {
  private static final JavaClasses AFINA =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.afina");

  private static final Map<String, String> MAY_USE =
      Map.ofEntries(
          Map.entry("ir", ""),
          Map.entry("transform", "ir"),
          Map.entry("polyhedral", "ir transform"),
          Map.entry("exec", ""),
          Map.entry("frontend", "ir transform exec"),
          Map.entry("frontend-c", "ir transform exec frontend"),
          Map.entry("frontend-cxx", "ir transform exec frontend frontend-c"),
          Map.entry("frontend-fortran", "ir transform exec frontend"),
          Map.entry("refactor", "ir transform polyhedral exec frontend"),
          Map.entry("build", "exec frontend"),
          Map.entry("tuner", "exec"),
          Map.entry(
              "loops",
              "ir transform polyhedral exec frontend frontend-c frontend-cxx frontend-fortran"
                  + " refactor build tuner"),
          Map.entry("settings", "exec build tuner"),
          Map.entry("layout", "exec tuner"),
          Map.entry("jit", "exec tuner bytecode"),
          Map.entry("bytecode", "ir"),
          Map.entry("agent", "ir bytecode"),
          Map.entry("speculate", "ir transform polyhedral bytecode"));

  @Test
  void modulesUseOnlyWhatTheTableAllows() {
    var modules =
        layeredArchitecture()
            .consideringOnlyDependenciesInLayers()
            .ensureAllClassesAreContainedInArchitecture();
    for (String module : MAY_USE.keySet()) {
      modules =
          module.equals("frontend")
              ? modules.layer(module).definedBy("dev.afina.frontend", "dev.afina.frontend.text")
              : modules.layer(module).definedBy("dev.afina." + module.replace('-', '.') + "..");
    }
    for (var module : MAY_USE.entrySet()) {
      var layer = modules.whereLayer(module.getKey());
      modules =
          module.getValue().isEmpty()
              ? layer.mayNotAccessAnyLayer()
              : layer.mayOnlyAccessLayers(module.getValue().split(" "));
    }
    modules.layer("cli").definedBy("dev.afina.cli..").check(AFINA);
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("dev.afina.(**)").should().beFreeOfCycles().check(AFINA);
  }

  @Test
  void theModelAndTheSchedulerDoNoInputOrOutput() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "dev.afina.ir..",
            "dev.afina.transform..",
            "dev.afina.polyhedral..",
            "dev.afina.refactor")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "java\\.(io\\.(?!Serializable).*|nio\\.(file|channels)\\.(?!Path$).*|net\\..*|lang\\.Process.*)")
        .check(AFINA);
  }

  @Test
  void onlyMainAndTheAgentsLogTouchTheStandardStreams() {
    noClasses()
        .that()
        .doNotBelongToAnyOf(Main.class, Failures.class, dev.afina.agent.setup.Log.class)
        .should(ACCESS_STANDARD_STREAMS)
        .check(AFINA);
  }

  @Test
  void staticsAreConstants() {
    fields()
        .that()
        .areStatic()
        .and()
        .haveNameNotContaining("$")
        .should()
        .beFinal()
        .andShould()
        .haveNameMatching("[A-Z][A-Z0-9_]*")
        .check(AFINA);
  }

  @Test
  void classesAreNamedForTheirJob() {
    classes().should().haveNameNotMatching(".*(Utils?|Manager|Helpers?)").check(AFINA);
  }

  @Test
  void everyPackageIsCheckedForNulls() {
    assertThat(AFINA.stream().map(JavaClass::getPackage).distinct())
        .isNotEmpty()
        .allMatch(found -> found.isAnnotatedWith(NullMarked.class));
  }
}
