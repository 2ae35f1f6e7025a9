package org.ventral.nodes.model;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.function.IOSupplier;
import org.ventral.node.api.ArtifactSpec;

/** Remembers the port specs of model files, because hosts configure a node often. Execution always reads the file. */
final class ModelSpecCache {
    private static final int MAX_ENTRY_COUNT = 256;
    private static final Map<Key, ArtifactSpec> SPECS = new ConcurrentHashMap<>();

    private record Key(Path file, long byteCount, FileTime modificationTime, Record settings) {}

    private ModelSpecCache() {}

    /** Calls {@code reader} only if {@code file} or {@code settings} have changed since the last call. */
    static ArtifactSpec getSpec(Path file, Record settings, IOSupplier<ArtifactSpec> reader) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
        Key key = new Key(file.toAbsolutePath(), attributes.size(), attributes.lastModifiedTime(), settings);
        ArtifactSpec spec = SPECS.get(key);
        if (spec == null) {
            spec = reader.get();
            if (SPECS.size() >= MAX_ENTRY_COUNT) {
                SPECS.clear();
            }
            SPECS.put(key, spec);
        }
        return spec;
    }
}
