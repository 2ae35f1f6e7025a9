package org.ventral.model.format;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import org.ventral.model.ImportedModel;
import org.ventral.model.Model;
import org.ventral.model.ModelDescription;
import org.ventral.model.spec.Preprocessing;

/** Reads one kind of model file. */
public interface ModelFormat {
    /** A format that the Model Writer offers. */
    interface Writable extends ModelFormat {
        /** In lower case, with the dot. */
        String getExtension();

        void write(Model model, OutputStream out) throws IOException;

        boolean isWrittenByVentral(Path file) throws IOException;
    }

    /** The format of an {@link ImportedModel}, whose bytes Ventral's zip embeds. */
    interface Embeddable extends ModelFormat {
        /** Stored in model files, so it never changes. */
        String getName();

        ImportedModel restore(ModelDescription description, Preprocessing preprocessing, byte[] bytes)
                throws IOException;
    }

    /** Whether {@code file} appears to have this format, by its name or its signature. */
    boolean canRead(Path file) throws IOException;

    Model read(Path file) throws IOException;
}
