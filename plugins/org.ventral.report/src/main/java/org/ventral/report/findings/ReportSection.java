package org.ventral.report.findings;

import java.util.List;
import java.util.Optional;

/** Derives findings, notes and figures from some kinds of table. Implementations are listed in {@link ReportSections}. */
interface ReportSection {
    /** The kinds of table that this section reads, in the order in which the page shows them. */
    List<TableKind> getTableKinds();

    /** @param tables the run's tables of the kinds in {@link #getTableKinds}; may be empty */
    void addContent(List<ReportTable> tables, ReportContent content);

    /** The heading of a column in a table of one of this section's kinds, if it differs from {@code columnName}. */
    default Optional<String> findHeading(TableKind kind, String columnName) {
        return Optional.empty();
    }
}
