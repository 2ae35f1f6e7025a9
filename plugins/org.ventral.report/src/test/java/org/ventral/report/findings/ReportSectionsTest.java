package org.ventral.report.findings;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ReportSectionsTest {
    @Test
    void everySchemaHasTheColumnsThatItsSectionRequires() {
        assertThat(ReportSections.getTableKinds())
                .isNotEmpty()
                .allSatisfy(kind -> assertThat(kind.schemas())
                        .allSatisfy(schema -> assertThat(schema.getColumns()).containsAll(kind.requiredColumns())));
    }

    @Test
    void eachSchemaBelongsToOneTableKind() {
        assertThat(ReportSections.getTableKinds()).flatMap(TableKind::schemas).doesNotHaveDuplicates();
    }
}
