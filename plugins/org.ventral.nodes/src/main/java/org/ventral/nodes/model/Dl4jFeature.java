package org.ventral.nodes.model;

import java.util.stream.Stream;
import org.ventral.backend.dl4j.Dl4jBackend;
import org.ventral.backend.dl4j.Dl4jFormat;
import org.ventral.core.InputException;
import org.ventral.model.backend.Backend;
import org.ventral.model.format.ModelFormat;

/** The only class that refers to the Deeplearning4j bundle, which a KNIME installation may lack. */
final class Dl4jFeature {
    private static final boolean IS_INSTALLED =
            Dl4jFeature.class.getResource("/org/ventral/backend/dl4j/Dl4jBackend.class") != null;

    private Dl4jFeature() {}

    /** Empty if the feature is not installed. */
    static Stream<Backend> streamBackends() {
        return IS_INSTALLED ? Stream.of(new Dl4jBackend()) : Stream.empty();
    }

    /** Empty if the feature is not installed. */
    static Stream<ModelFormat> streamFormats() {
        return IS_INSTALLED ? Stream.of(new Dl4jFormat()) : Stream.empty();
    }

    /** {@code subject} is the setting or the file that needs the feature. */
    static void checkInstalled(String subject) {
        if (!IS_INSTALLED) {
            throw new InputException(
                    subject
                            + " needs the feature 'Ventral Deeplearning4j back end', so install it from Ventral's update site.");
        }
    }
}
