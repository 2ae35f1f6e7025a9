package org.knime.core.data.filestore;

public final class FileStoreKey {
    private FileStoreKey() {}
}
