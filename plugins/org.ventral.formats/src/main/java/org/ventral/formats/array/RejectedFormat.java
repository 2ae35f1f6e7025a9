package org.ventral.formats.array;

import java.nio.file.Path;
import java.util.List;
import org.ventral.core.InputException;
import org.ventral.formats.NameStrings;
import org.ventral.formats.OpenFiles;

/** Formats that are detected only to report why they are not read. */
enum RejectedFormat implements ArrayFormat {
    PICKLE(
            "\u0080",
            "is a Python pickle, and opening a pickle can run any code. Save plain numbers or strings with numpy.save or numpy.savez.") {
        @Override
        public boolean hasExtension(Path file) {
            return List.of("pkl", "pickle", "p").contains(NameStrings.getExtension(NameStrings.getFileName(file)));
        }
    },
    NET_CDF_3("CDF", "has the unsupported format NetCDF-3. Save it as NetCDF-4.");

    private final String signature;
    private final String reason;

    RejectedFormat(String signature, String reason) {
        this.signature = signature;
        this.reason = reason;
    }

    @Override
    public List<String> getExtensions() {
        return List.of();
    }

    @Override
    public boolean canRead(Path file, String header) {
        return header.startsWith(signature) || hasExtension(file);
    }

    @Override
    public List<ArrayVariable> readVariables(Path file, OpenFiles openFiles) {
        throw createError(file);
    }

    InputException createError(Path file) {
        return new InputException(NameStrings.getFileName(file) + " " + reason);
    }
}
