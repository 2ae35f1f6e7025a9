package org.ventral.runner;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.lang.ArchCondition;
import com.tngtech.archunit.lang.ArchRule;
import com.tngtech.archunit.lang.ConditionEvents;
import com.tngtech.archunit.lang.SimpleConditionEvent;
import java.io.ObjectInputStream;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinTask;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/** The constraints of {@code docs/architecture.md} on the bundles' main classes. */
enum ArchitectureRule {
    DEPENDENCIES_POINT_DOWN(
            createBundleRule("a bundle of a lower layer", (origin, target) -> getLayer(target) < getLayer(origin))),
    NODE_API_USES_ONLY_CORE_AND_MODEL(createBundleRule(
            "core, model or libs from node.api",
            (origin, target) -> !origin.equals("node.api")
                    || Set.of("core", "model", "libs").contains(target))),
    ONLY_NODES_USES_BACK_ENDS(createBundleRule(
            "a back end from nodes", (origin, target) -> !target.startsWith("backend.") || origin.equals("nodes"))),
    ONLY_KNIME_BUNDLE_USES_KNIME(noClasses()
            .that()
            .resideOutsideOfPackage("org.ventral.knime..")
            .should()
            .dependOnClassesThat()
            .resideInAPackage("org.knime..")),
    ONLY_DL4J_BACK_END_USES_DEEPLEARNING4J(noClasses()
            .that()
            .resideOutsideOfPackage("org.ventral.backend.dl4j..")
            .should()
            .dependOnClassesThat(resideInAnyPackage(
                    "org.deeplearning4j..",
                    "org.datavec..",
                    "org.nd4j..",
                    "it.unimi..",
                    "org.apache.commons.math3..",
                    "org.apache.commons.collections4.."))),
    LAUNCHER_USES_NO_BUNDLE(classes()
            .that()
            .resideInAPackage("..runner.boot")
            .should()
            .onlyDependOnClassesThat()
            .resideInAnyPackage("..runner.boot", "java..", "org.osgi..", "org.jspecify..")),
    NO_JAVA_DESERIALIZATION(noClasses().should().dependOnClassesThat().areAssignableTo(ObjectInputStream.class)),
    NO_JVM_WIDE_SETTINGS(noClasses()
            .should()
            .callMethod(System.class, "setProperty", String.class, String.class)
            .orShould()
            .callMethod(Locale.class, "setDefault", Locale.class)),
    ONLY_PARALLEL_EXECUTOR_CREATES_POOLS(noClasses()
            .that(describe(
                    "are not ParallelExecutor", type -> !getTopLevelName(type).equals("ParallelExecutor")))
            .should()
            .accessTargetWhere(describe("it creates a thread pool", ArchitectureRule::createsThreadPool))),
    NO_COMMON_POOL(noClasses()
            .should()
            .accessTargetWhere(describe("it uses the common pool", ArchitectureRule::usesCommonPool))),
    ONLY_LISTED_CLASSES_CREATE_THREADS(noClasses()
            .that(describe("are not listed in mayCreateThread", type -> !mayCreateThread(type)))
            .should()
            .accessTargetWhere(describe("it creates a thread", ArchitectureRule::createsThread)));

    /** The bundles, without their prefix {@code org.ventral.}, from the lowest layer to the highest. */
    private static final List<List<String>> LAYERS = List.of(
            List.of("libs"),
            List.of("core"),
            List.of("model"),
            List.of("backend.onednn", "backend.onnx", "backend.dl4j", "backend.cuda"),
            List.of("doom", "learn", "neuro", "formats", "report"),
            List.of("node.api"),
            List.of("nodes"),
            List.of("knime", "runner"));

    private final ArchRule rule;

    ArchitectureRule(ArchRule rule) {
        this.rule = rule;
    }

    /** Throws an {@code AssertionError} that lists the violations in {@code classes}. */
    void checkClasses(JavaClasses classes) {
        rule.check(classes);
    }

    /** Empty for a class of the JDK or of a library, and for one of a bundle that {@link #LAYERS} lacks. */
    static Optional<String> findBundle(JavaClass type) {
        return LAYERS.stream()
                .flatMap(List::stream)
                .filter(bundle -> type.getName().startsWith("org.ventral." + bundle + "."))
                .findFirst();
    }

    static String getTopLevelName(JavaClass type) {
        return type.getName().replaceAll(".*\\.|\\$.*", "");
    }

    private static int getLayer(String bundle) {
        return IntStream.range(0, LAYERS.size())
                .filter(layer -> LAYERS.get(layer).contains(bundle))
                .findFirst()
                .orElseThrow();
    }

    /** {@code isAllowed} receives the origin and the target bundle of each dependency between two bundles. */
    private static ArchRule createBundleRule(String description, BiPredicate<String, String> isAllowed) {
        return classes().should(new ArchCondition<JavaClass>("only use " + description) {
            @Override
            public void check(JavaClass type, ConditionEvents events) {
                String origin = findBundle(type).orElseThrow(() -> new AssertionError(type + " is in no layer"));
                for (Dependency dependency : type.getDirectDependenciesFromSelf()) {
                    findBundle(dependency.getTargetClass().getBaseComponentType())
                            .filter(target -> !target.equals(origin) && !isAllowed.test(origin, target))
                            .ifPresent(_ ->
                                    events.add(SimpleConditionEvent.violated(dependency, dependency.getDescription())));
                }
            }
        });
    }

    /** Apart from the pool, each of these starts a single thread that blocks on I/O or runs once per process. */
    private static boolean mayCreateThread(JavaClass type) {
        return Set.of(
                        "ParallelExecutor",
                        "Preloader", // Loads a native library in the background.
                        "Launcher", // Registers the shutdown hook.
                        "EngineProcess", // Drains ViZDoom's pipes.
                        "HttpSender") // Reads a response body, so that the caller can time out.
                .contains(getTopLevelName(type));
    }

    private static boolean createsThreadPool(JavaAccess<?> access) {
        return access.getTargetOwner().isEquivalentTo(Executors.class)
                || isConstructorOf(access, ExecutorService.class);
    }

    private static boolean createsThread(JavaAccess<?> access) {
        return isConstructorOf(access, Thread.class) || isConstructorOf(access, java.util.Timer.class);
    }

    private static boolean isConstructorOf(JavaAccess<?> access, Class<?> supertype) {
        return access.getName().equals("<init>") && access.getTargetOwner().isAssignableTo(supertype);
    }

    private static boolean usesCommonPool(JavaAccess<?> access) {
        JavaClass owner = access.getTargetOwner();
        String name = access.getName();
        boolean isAsyncWithoutExecutor = owner.getPackageName().equals("java.util.concurrent")
                && name.endsWith("Async")
                && !access.getTarget().getFullName().endsWith("java.util.concurrent.Executor)");
        return isAsyncWithoutExecutor
                || owner.isAssignableTo(ForkJoinTask.class)
                || name.equals("commonPool")
                || name.equals("parallelStream")
                || (owner.getPackageName().startsWith("java.util") && name.startsWith("parallel"));
    }
}
