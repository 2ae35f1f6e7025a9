package org.ventral.core.columns;

/**
 * A column that may hold a neuroid or a feature.
 *
 * @param index its index in the table
 */
public record CandidateColumn(int index, String name, Content content) {
    /** What is known of a column's cells. */
    public enum Content {
        /** Numbers that an earlier classification selected. */
        SELECTED,
        NUMBERS,
        /** Only missing values in the rows inspected. */
        EMPTY,
        TEXT
    }

    boolean hasNumbers() {
        return content == Content.SELECTED || content == Content.NUMBERS;
    }
}
