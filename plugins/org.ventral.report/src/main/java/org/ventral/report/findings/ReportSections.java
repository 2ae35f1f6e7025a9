package org.ventral.report.findings;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.ventral.core.table.TableSchema;

/** The registry of report sections. */
public final class ReportSections {
    /** In report order. */
    static final List<ReportSection> ALL = List.of(
            new PredictivitySection(),
            new VarianceSection(),
            new SimilaritySection(),
            new GraphEdgesSection(),
            new GraphMethodsSection(),
            new EpisodesSection(),
            new AccuracySection(),
            new LearningCurveSection(),
            new ConfusionSection());

    private ReportSections() {}

    /** The first registered kind with a schema that satisfies {@code matchesTable}, or else a kind without findings. */
    public static TableKind findTableKind(Predicate<TableSchema> matchesTable) {
        return getTableKinds().stream()
                .filter(kind -> kind.schemas().stream().anyMatch(matchesTable))
                .findFirst()
                .orElse(TableKind.OTHER);
    }

    static List<TableKind> getTableKinds() {
        return ALL.stream().flatMap(section -> section.getTableKinds().stream()).toList();
    }

    static Optional<String> findHeading(TableKind kind, String columnName) {
        return ALL.stream()
                .filter(section -> section.getTableKinds().contains(kind))
                .flatMap(section -> section.findHeading(kind, columnName).stream())
                .findFirst();
    }
}
