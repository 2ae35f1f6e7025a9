package org.ventral.formats;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.ventral.core.InputException;

/** An entry of a format registry. */
public interface FileFormat {
    /** In lower case and without the leading dot, such as {@code nii.gz}. Error messages list them as supported. */
    List<String> getExtensions();

    default boolean hasExtension(Path file) {
        String name = NameStrings.getFileName(file).toLowerCase(Locale.ROOT);
        return getExtensions().stream().anyMatch(extension -> name.endsWith("." + extension));
    }

    /** The distinct extensions of {@code formats}, in order. */
    static List<String> collectExtensions(List<? extends FileFormat> formats) {
        return formats.stream()
                .flatMap(format -> format.getExtensions().stream())
                .distinct()
                .toList();
    }

    /** The error for a path that none of the formats with these {@code extensions} can read. */
    static InputException createUnsupportedError(Path file, List<String> extensions) {
        String problem = Files.isDirectory(file) ? " is a directory." : " has an unsupported format, or is corrupt.";
        return new InputException(NameStrings.getFileName(file) + problem + " Choose a file in one of these formats: ."
                + String.join(", .", extensions) + ".");
    }
}
