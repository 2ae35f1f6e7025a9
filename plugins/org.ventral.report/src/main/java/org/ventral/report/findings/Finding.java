package org.ventral.report.findings;

/**
 * One or two sentences computed from a table.
 *
 * @param table the name of the source table
 */
public record Finding(String text, String table, boolean simulated) {}
