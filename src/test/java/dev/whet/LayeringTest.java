package dev.whet;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.whet.pipeline.Whet;
import java.util.List;
import org.junit.jupiter.api.Test;

/// Holds the packages to the order that `docs/architecture.md` gives.
class LayeringTest {
    /// A package may use only those before it.
    private static final List<String> LAYERS = List.of(
            "source",
            "tree",
            "rules",
            "ir",
            "debug",
            "analysis",
            "lang",
            "opt",
            "interp",
            "codegen",
            "target",
            "prove",
            "link",
            "pipeline",
            "jit",
            "report",
            "cli");

    private static final JavaClasses WHET = new ClassFileImporter()
            .importUrl(Whet.class.getProtectionDomain().getCodeSource().getLocation());

    @Test
    void everyClassIsInALayer() {
        classes().should().resideInAnyPackage(packages(LAYERS)).check(WHET);
    }

    @Test
    void aLayerUsesOnlyEarlierLayers() {
        for (int i = 0; i + 1 < LAYERS.size(); i++) {
            forbid(LAYERS.get(i), LAYERS.subList(i + 1, LAYERS.size()));
        }
    }

    @Test
    void onlyThePipelineKnowsTheLanguages() {
        for (String layer : List.of("opt", "interp", "codegen", "target", "link")) {
            forbid(layer, List.of("lang"));
        }
    }

    @Test
    void languagesDoNotKnowEachOther() {
        slices().matching("dev.whet.lang.(*)..").should().notDependOnEachOther().check(WHET);
    }

    /// It is large, and no other command should pay for loading it.
    @Test
    void onlyTheExplorersGraphsUseTheLayoutLibrary() {
        noClasses()
                .that()
                .haveNameNotMatching(named("ElkLayout"))
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.eclipse..")
                .check(WHET);
    }

    /// Functions are compiled on several threads, and a JVM may run many compilations.
    @Test
    void noStaticFieldCanBeReassigned() {
        fields().that()
                .areStatic()
                .and()
                .haveNameNotContaining("$")
                .should()
                .beFinal()
                .check(WHET);
    }

    /// The compile server works for clients with other directories and environments. So a compilation takes paths from
    /// `PreprocessorOptions.workingDirectory` and variables from `CcParser`. A class that looks at files or at the
    /// process for itself must be put in one of these lists, once it is true of that class.
    @Test
    void compilingDoesNotDependOnItsProcess() {
        String neverInServer =
                "(?!Cc)\\w+Command|ChildProgram|Client|Colour|Generator|HiddenRuns|LayoutLibrary|Main|Scratch|StandardOutput|Training|Trials";
        String onlyUnderOptionsThatPlanRefuses =
                "diesel\\.Preprocessor|PerfMap|PluginJar|Profil(eFlags|ing)|ResponseFiles|SourceFile";
        String trusted = String.join("|", neverInServer, onlyUnderOptionsThatPlanRefuses, "Server|ServerAddress");
        String makingClientsPathsAbsolute = "HeaderSearch|Options|PrecompiledHeader|Toolchain";
        String openingClientsPaths = "CcCommand|Feature|HeaderSearch|Host|Inputs|Output|Plan|Toolchain";
        noClasses()
                .that()
                .haveNameNotMatching(named(trusted + "|" + makingClientsPathsAbsolute))
                .should()
                .callMethodWhere(target(nameMatching("getenv|toAbsolutePath|getAbsolute.*|getCanonical.*|toRealPath")))
                .check(WHET);
        noClasses()
                .that()
                .haveNameNotMatching(named(trusted + "|" + openingClientsPaths))
                .should()
                .accessClassesThat()
                .haveNameMatching(named("nio\\.file\\.Files|io\\.(RandomAccess)?File(\\w+Stream|Reader|Writer)?"))
                .check(WHET);
    }

    /// Matches the classes with one of these names, and those nested in them.
    private static String named(String alternatives) {
        return "(.*\\.)?(" + alternatives + ")(\\$.*)?";
    }

    private static void forbid(String user, List<String> used) {
        noClasses()
                .that()
                .resideInAnyPackage(packages(List.of(user)))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages(used))
                .allowEmptyShould(true)
                .check(WHET);
    }

    private static String[] packages(List<String> layers) {
        return layers.stream().map(layer -> "dev.whet." + layer + "..").toArray(String[]::new);
    }
}
