package org.ventral.knime;

import java.io.File;
import java.net.MalformedURLException;
import java.nio.file.Path;
import org.knime.core.util.FileUtil;
import org.ventral.core.InputException;
import org.ventral.node.api.Location;

/** Resolves KNIME's URLs to local paths. KNIME's workflow context exists only on the threads of nodes and dialogs. */
public final class KnimeLocations {
    private KnimeLocations() {}

    public static Path resolve(Location location) {
        String text = location.text();
        if (!text.startsWith("knime:") && !text.startsWith("file:")) {
            return Path.of(text).toAbsolutePath();
        }
        try {
            // Users type file names into URLs without percent-encoding them.
            String url = text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("#", "%23");
            File file = FileUtil.getFileFromURL(FileUtil.toURL(url));
            if (file == null) {
                throw new InputException(text + " is not a local file. Copy it into the workflow's data directory.");
            }
            return file.toPath();
        } catch (MalformedURLException | IllegalArgumentException e) {
            throw new InputException("KNIME cannot open " + text + ": " + e.getMessage(), e);
        }
    }
}
