package org.ventral.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.ventral.core.TestData;

class ArchitectureTest {
    private static List<Path> sourceFiles;
    private static Set<String> mainTypeNames;
    private static JavaClasses mainClasses;

    @TempDir
    Path directory;

    @BeforeAll
    static void importMainClasses() throws IOException {
        sourceFiles = new ArrayList<>();
        for (String module : List.of("plugins", "benchmarks", "runner-archive", "knime-checks")) {
            try (Stream<Path> files = Files.walk(TestData.getRepositoryPath(module))) {
                files.filter(file -> toSlashedPath(file).matches(".*/src/(main|test)/java/.*/[A-Z]\\w*\\.java"))
                        .forEach(sourceFiles::add);
            }
        }
        mainTypeNames = sourceFiles.stream()
                .map(ArchitectureTest::toSlashedPath)
                .filter(path -> path.matches(".*/plugins/[^/]+/src/main/java/.*"))
                .map(path -> path.replaceAll(".*/src/main/java/|\\.java$", "").replace('/', '.'))
                .collect(Collectors.toSet());
        mainClasses = new ClassFileImporter()
                .importPackages("org.ventral")
                .that(DescribedPredicate.describe(
                        "have a main source file",
                        type -> mainTypeNames.contains(type.getName().replaceAll("\\$.*", ""))));
    }

    @Test
    void everyBundleIsOnTheClassPath() {
        assertThat(mainClasses.stream().map(JavaClass::getName))
                .as("Add the missing bundle to the runner's test dependencies")
                .containsAll(mainTypeNames)
                .contains("org.ventral.knime.NodeAdapter");
    }

    @ParameterizedTest
    @EnumSource
    void mainClassesSatisfyRule(ArchitectureRule rule) {
        rule.checkClasses(mainClasses);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            DEPENDENCIES_POINT_DOWN | core | org.ventral.model | Target[] targets = new Target[1]; targets.clone()
            DEPENDENCIES_POINT_DOWN | learn | org.ventral.neuro | new Target()
            DEPENDENCIES_POINT_DOWN | knime | org.ventral.runner | new Target()
            DEPENDENCIES_POINT_DOWN | backend.cuda | org.ventral.backend.onednn | new Target()
            NODE_API_USES_ONLY_CORE_AND_MODEL | node.api | org.ventral.report | new Target()
            ONLY_NODES_USES_BACK_ENDS | learn | org.ventral.backend.onednn | new Target()
            ONLY_NODES_USES_BACK_ENDS | runner | org.ventral.backend.dl4j | new Target()
            ONLY_KNIME_BUNDLE_USES_KNIME | nodes | org.knime.core | new Target()
            ONLY_DL4J_BACK_END_USES_DEEPLEARNING4J | nodes | org.deeplearning4j.nn | new Target()
            LAUNCHER_USES_NO_BUNDLE | runner.boot | org.ventral.core | new Target()
            NO_JAVA_DESERIALIZATION | core | stub | new java.io.ObjectInputStream(System.in)
            NO_JVM_WIDE_SETTINGS | core | stub | System.setProperty("key", "value")
            NO_JVM_WIDE_SETTINGS | core | stub | Locale.setDefault(Locale.ROOT)
            ONLY_PARALLEL_EXECUTOR_CREATES_POOLS | core | stub | Executors.newFixedThreadPool(2)
            ONLY_PARALLEL_EXECUTOR_CREATES_POOLS | core | stub | new ForkJoinPool(2)
            NO_COMMON_POOL | core | stub | List.of(1).parallelStream()
            NO_COMMON_POOL | core | stub | List.of(1).stream().parallel()
            NO_COMMON_POOL | core | stub | List.of(List.of(1)).forEach(List::parallelStream)
            NO_COMMON_POOL | core | stub | Arrays.parallelSort(new int[1])
            NO_COMMON_POOL | core | stub | CompletableFuture.runAsync(() -> {})
            NO_COMMON_POOL | core | stub | ForkJoinTask.adapt(() -> {}).fork()
            ONLY_LISTED_CLASSES_CREATE_THREADS | core | stub | new Thread(() -> {})
            """)
    void ruleRejectsViolation(ArchitectureRule rule, String originPackage, String targetPackage, String statement)
            throws IOException {
        Path target = Files.writeString(
                directory.resolve("Target.java"), "package " + targetPackage + "; public class Target {}");
        Path origin = Files.writeString(
                directory.resolve("Origin.java"), """
                package org.ventral.%s;
                import java.util.*;
                import java.util.concurrent.*;
                import %s.Target;
                class Origin { void violateRule() throws Exception { %s; } }
                """.formatted(originPackage, targetPackage, statement));
        String[] arguments = {
            "-proc:none", "-cp", directory.toString(), "-d", directory.toString(), target.toString(), origin.toString()
        };
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments))
                .isZero();
        JavaClasses originClasses =
                new ClassFileImporter().importPath(directory).that(JavaClass.Predicates.simpleName("Origin"));

        assertThatThrownBy(() -> rule.checkClasses(originClasses))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("was violated", "Origin.violateRule()");
    }

    @Test
    void topLevelTypeNamesAreUnique() {
        assertThat(findDuplicateNames(sourceFiles)).isEmpty();
    }

    @Test
    void findsDuplicateTypeName() {
        List<Path> files = List.of(Path.of("a/Dense.java"), Path.of("a/Layer.java"), Path.of("b/Dense.java"));

        assertThat(findDuplicateNames(files)).containsOnlyKeys("Dense.java");
    }

    private static Map<String, List<Path>> findDuplicateNames(List<Path> files) {
        Map<String, List<Path>> filesByName = files.stream()
                .collect(Collectors.groupingBy(
                        file -> file.getFileName().toString(), TreeMap::new, Collectors.toList()));
        filesByName.values().removeIf(sameNameFiles -> sameNameFiles.size() == 1);
        return filesByName;
    }

    private static String toSlashedPath(Path file) {
        return file.toString().replace(File.separatorChar, '/');
    }
}
