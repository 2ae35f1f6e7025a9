package org.knime.core.data;

public interface TableBackend {}
