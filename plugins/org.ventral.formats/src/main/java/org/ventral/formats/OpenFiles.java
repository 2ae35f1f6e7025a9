package org.ventral.formats;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.IOUtils;

/** Owns the files that readers keep open. Their lazy results are readable until {@link #close}. */
public final class OpenFiles implements Closeable {
    private final List<Closeable> files = new ArrayList<>();

    public <T extends Closeable> T register(T file) {
        files.add(file);
        return file;
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(files.toArray(Closeable[]::new));
    }
}
