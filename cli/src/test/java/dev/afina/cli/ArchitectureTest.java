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
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

/** Holds the code to the table of modules and to the rules of style. */
final class ArchitectureTest {
  private static final JavaClasses AFINA =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.afina");

  @Test
  void modulesUseOnlyWhatTheTableAllows() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .ensureAllClassesAreContainedInArchitecture()
        .layer("core")
        .definedBy("dev.afina.core..")
        .layer("nest")
        .definedBy("dev.afina.nest..")
        .layer("schedule")
        .definedBy("dev.afina.schedule..")
        .layer("source")
        .definedBy("dev.afina.source..")
        .layer("bytecode")
        .definedBy("dev.afina.bytecode..")
        .layer("agent")
        .definedBy("dev.afina.agent..")
        .layer("jit")
        .definedBy("dev.afina.jit..")
        .layer("layout")
        .definedBy("dev.afina.layout..")
        .layer("speculate")
        .definedBy("dev.afina.speculate..")
        .layer("cli")
        .definedBy("dev.afina.cli..")
        .whereLayer("core")
        .mayNotAccessAnyLayer()
        .whereLayer("nest")
        .mayNotAccessAnyLayer()
        .whereLayer("schedule")
        .mayOnlyAccessLayers("nest")
        .whereLayer("source")
        .mayOnlyAccessLayers("core", "nest", "schedule")
        .whereLayer("bytecode")
        .mayOnlyAccessLayers("nest")
        .whereLayer("agent")
        .mayOnlyAccessLayers("nest", "bytecode")
        .whereLayer("layout")
        .mayOnlyAccessLayers("core")
        .whereLayer("speculate")
        .mayOnlyAccessLayers("nest", "schedule", "bytecode")
        .whereLayer("jit")
        .mayOnlyAccessLayers("core", "bytecode")
        .check(AFINA);
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("dev.afina.(**)").should().beFreeOfCycles().check(AFINA);
  }

  @Test
  void theModelAndTheSchedulerDoNoInputOrOutput() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.afina.nest..", "dev.afina.schedule..")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "java\\.(io\\.(?!Serializable).*|nio\\.(file|channels)\\..*|net\\..*|lang\\.Process.*)")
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
