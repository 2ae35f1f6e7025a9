package org.ventral.formats.array;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.SampleFiles;

/** Opens the files that {@code generate_array_fixtures.py} writes, and closes them after each test. */
abstract class ArrayFixtures {
    static final String[] IDS = {"b10", "café", "a"};

    final OpenFiles openFiles = new OpenFiles();

    @TempDir
    Path directory;

    Path copyFixture(String name) throws IOException {
        return SampleFiles.writeFile(directory.resolve(name), SampleFiles.readResource("arrays/" + name));
    }

    ArrayFile openFixture(String name) throws IOException {
        return ArrayFormats.DEFAULT.open(copyFixture(name), openFiles);
    }

    static ArrayVariable getVariable(ArrayFile file, String name) {
        return file.findVariable(name).orElseThrow();
    }

    static double[] readValues(ArrayFile file, String name) {
        return file.selectArray(name, "variable", _ -> true).readValues();
    }

    static NumericArray chooseData(ArrayFile file) {
        return file.selectArray("", "variable", array -> DataAssembly.isDataArray(file, array));
    }

    @AfterEach
    void closeFiles() throws IOException {
        openFiles.close();
    }
}
