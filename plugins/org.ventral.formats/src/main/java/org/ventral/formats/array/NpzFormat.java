package org.ventral.formats.array;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.ventral.core.InputException;
import org.ventral.formats.FileArchive;
import org.ventral.formats.NameStrings;
import org.ventral.formats.OpenFiles;

/** NumPy's .npz format: a zip archive of .npy files. PyTorch checkpoints and spreadsheets have the same signature. */
final class NpzFormat implements ArrayFormat {

    @Override
    public List<String> getExtensions() {
        return List.of("npz");
    }

    @Override
    public boolean canRead(Path file, String header) {
        return header.startsWith("PK");
    }

    @Override
    public List<ArrayVariable> readVariables(Path file, OpenFiles openFiles) throws IOException {
        List<ArrayVariable> variables = new ArrayList<>();
        for (FileArchive.Member member : FileArchive.listZip(file, openFiles)) {
            if (member.path().endsWith(".pkl")) {
                throw RejectedFormat.PICKLE.createError(file);
            } else if (member.path().equals("xl/workbook.xml") || member.path().equals("content.xml")) {
                throw new InputException(
                        NameStrings.getFileName(file) + " is a spreadsheet. Save its sheet as 'CSV UTF-8'.");
            } else if (member.path().endsWith(".npy") && !member.isSystemFile()) {
                variables.add(NpyReader.read(member));
            }
        }
        return variables;
    }
}
