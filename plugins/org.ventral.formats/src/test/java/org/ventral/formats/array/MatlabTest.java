package org.ventral.formats.array;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ventral.core.Fuzzing;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.SampleFiles;

class MatlabTest extends ArrayFixtures {
    @ParameterizedTest
    @ValueSource(strings = {"values_v6.mat", "values_v7.mat", "values_v73.mat"})
    void stacksStructArrayOfRank3InColumnMajorOrder(String name) throws IOException {
        ArrayFile file = openFixture(name);

        assertThat(getVariable(file, "trials.rates").shape()).containsExactly(1, 2, 4);
        assertThat(readValues(file, "trials.rates")).containsExactly(0, 1, 2, 3, 0.5, 1.5, 2.5, 3.5);
        assertThat(getVariable(file, "trials.name").readTexts()).containsExactly("t0", "t1", "t2", "t3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"values_v6.mat", "values_v7.mat", "values_v73.mat"})
    void readsCellstrCharMatrixAndLogical(String name) throws IOException {
        ArrayFile file = openFixture(name);

        assertThat(getVariable(file, "cells").readTexts()).containsExactly(IDS);
        assertThat(getVariable(file, "rows").readTexts()).containsExactly(IDS);
        assertThat(readValues(file, "flags")).containsExactly(1, 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"values_v6.mat", "values_v7.mat", "values_v73.mat"})
    void readsMatrixBesideUnreadableVariables(String name) throws IOException {
        ArrayFile file = openFixture(name);

        assertThat(readValues(file, "responses")).containsExactly(0, 1, 2, 3, 4, 5);
        assertThat(file.getUnreadableVariables())
                .containsOnlyKeys("ragged", "spectrum", "spikes")
                .containsEntry("spectrum", "is complex. Save real(...) or abs(...) of it.")
                .containsEntry("spikes", "is a sparse matrix. Save full(...) of it.");
        assertThat(getVariable(file, "spikes").shape()).containsExactly(3, 4);
        assertThat(getVariable(file, "ragged").shape()).containsExactly(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"strings_v7.mat", "strings_v73.mat"})
    void readsStringArraysAndNamesOtherClasses(String name) throws IOException {
        ArrayFile file = openFixture(name);

        assertThat(getVariable(file, "stimulus_id").readTexts()).containsExactly(IDS);
        assertThat(getVariable(file, "title").readTexts()).containsExactly("session");
        assertThat(file.getUnreadableVariables().get("date")).contains("unsupported class 'datetime'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"values_v6.mat", "values_v7.mat", "strings_v7.mat"})
    void readsOrRejectsCorruptFile(String name) throws IOException {
        byte[] content = SampleFiles.readResource("arrays/" + name);
        for (int seed = 0; seed < 100; seed++) {
            Path file = SampleFiles.writeFile(directory.resolve(name), Fuzzing.corruptBytes(content, seed));
            try (OpenFiles corruptFiles = new OpenFiles()) {
                Fuzzing.assertReadOrRejected(() -> ArrayFormats.DEFAULT.open(file, corruptFiles).variables().stream()
                        .filter(variable -> !(variable instanceof ArrayVariable.Unreadable))
                        .forEach(ArrayVariable::readTexts));
            }
        }
    }
}
