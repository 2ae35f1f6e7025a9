package org.ventral.nodes.model;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.ventral.backend.onnx.OnnxFormat;
import org.ventral.model.Model;
import org.ventral.model.format.Dl4jZip;
import org.ventral.model.format.ModelFormat;
import org.ventral.model.format.VentralZipFormat;

/** The registry of model file formats. */
public final class ModelFormats {
    /** Other programs' formats, in the order in which they are tried. */
    private static final List<ModelFormat> FOREIGN_FORMATS = Stream.concat(
                    Stream.of(new OnnxFormat()), Dl4jFeature.streamFormats())
            .toList();

    /** The format of model ports, too. */
    public static final VentralZipFormat VENTRAL_ZIP = new VentralZipFormat(FOREIGN_FORMATS);

    private ModelFormats() {}

    /** A file that no other format accepts is read as Ventral's zip, whose error names the alternatives. */
    public static Model read(Path file) throws IOException {
        for (ModelFormat format : FOREIGN_FORMATS) {
            if (format.canRead(file)) {
                return format.read(file);
            }
        }
        if (Dl4jZip.isSavedByDeeplearning4j(file)) {
            Dl4jFeature.checkInstalled(String.valueOf(file.getFileName()));
        }
        return VENTRAL_ZIP.read(file);
    }

    /** The writable format that has the extension of {@code fileName}. */
    static Optional<ModelFormat.Writable> findWritable(String fileName) {
        return getWritableFormats()
                .filter(format -> fileName.toLowerCase(Locale.ROOT).endsWith(format.getExtension()))
                .findFirst();
    }

    static List<String> getWritableExtensions() {
        return getWritableFormats().map(ModelFormat.Writable::getExtension).toList();
    }

    private static Stream<ModelFormat.Writable> getWritableFormats() {
        return Stream.concat(Stream.of(VENTRAL_ZIP), FOREIGN_FORMATS.stream())
                .filter(ModelFormat.Writable.class::isInstance)
                .map(ModelFormat.Writable.class::cast);
    }
}
