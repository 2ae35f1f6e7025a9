package org.knime.core.data.filestore;

public final class FileStoreUtil {
    private FileStoreUtil() {}

    public static native FileStoreKey getFileStoreKey(FileStore a);
}
