package org.ventral.node.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ventral.core.InputException;
import org.ventral.core.Provenance;
import org.ventral.core.table.Column;

class NodeCallTest {
    /** A minimal node: it scales a column. */
    public static final class Scaler implements Node<Scaler.Settings> {
        public enum Sign {
            KEEP,
            FLIP
        }

        public record Settings(
                @Setting(key = "whole_factor", label = "Factor", help = "Multiplies x.", value = "2", min = 1, max = 10)
                int factor,

                @Setting(key = "sign", label = "Sign", help = "Whether to negate.", value = "keep")
                Sign sign,

                @Setting(key = "notes", label = "Notes", help = "A file that is read.", chooser = Setting.Chooser.FILE)
                Location notes) {}

        static final Column X = Column.ofDouble("x");
        static final Port<Table> IN = Port.ofTable("numbers", "A column x.");
        static final Port<Table> OUT = Port.ofTable("scaled", "The scaled column.");

        @Override
        public NodeDeclaration getDeclaration() {
            return NodeDeclaration.of("Scaler", "Scaler", NodeDeclaration.Category.DATA, "Scales.", "Scales a column.")
                    .inputs(IN)
                    .outputs(OUT)
                    .build();
        }

        @Override
        public Class<Settings> getSettingsType() {
            return Settings.class;
        }

        @Override
        public void configure(Settings settings, Configuration configuration) {
            configuration.findTableSpec(IN).ifPresent(spec -> spec.requireColumn(X, "numbers"));
            configuration.declareOutput(OUT, TableSpec.of(X));
        }

        @Override
        public void execute(Settings settings, Execution execution) throws IOException {
            Files.writeString(execution.createTemporaryDirectory().resolve("work"), "x");
            if (!settings.notes().isBlank()) {
                execution.recordFact("notes", Files.readString(execution.resolve(settings.notes())));
            }
            int factor = settings.sign() == Sign.FLIP ? -settings.factor() : settings.factor();
            TableWriter writer = execution.createTableWriter(OUT, TableSpec.of(X));
            execution.get(IN).forEach(row -> writer.addRow(factor * row.getDouble(0)));
        }
    }

    private static final Table NUMBERS =
            TestHost.createTable(TableSpec.of(Column.ofInt("x")), List.of(new Object[] {3}, new Object[] {null}));

    @TempDir
    Path directory;

    private Table scaleColumn(Table input, Map<String, ?> settings) {
        return new TestHost(directory)
                .createCall(new Scaler(), settings)
                .with(Scaler.IN, input)
                .run()
                .get(Scaler.OUT);
    }

    @Test
    void missingSettingTakesItsDefault() {
        assertThat(TestHost.readColumn(scaleColumn(NUMBERS, Map.of("sign", "Flip")), "x"))
                .containsExactly(-6.0, null);
        assertThat(directory).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "whole_factor|11|Factor (whole_factor) must be from 1 to 10, not '11'.",
                "whole_factor|2.5|must be an integer",
                "whole_factor|2,5|must be a number such as 12 or 0.5",
                "sign|up|must be one of keep, flip, not 'up'",
                "notes|absent.txt|absent.txt does not exist."
            })
    void invalidSettingIsNamedInError(String key, String value, String message) {
        assertThatThrownBy(() -> scaleColumn(NUMBERS, Map.of(key, value)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void columnTypeMismatchIsNamedInError() {
        assertThatThrownBy(
                        () -> scaleColumn(TestHost.createTable(TableSpec.of(Column.ofText("x")), List.of()), Map.of()))
                .hasMessage("Column 'x' of the numbers table is of type text. Convert it to double.");
    }

    @Test
    void provenanceAccumulatesStepsAndOmitsDirectories() throws IOException {
        Path notes = Files.writeString(directory.resolve("notes.txt"), "first");

        Table scaledTwice = scaleColumn(scaleColumn(NUMBERS, Map.of("notes", notes)), Map.of("whole_factor", 3));

        List<Provenance.Step> steps = scaledTwice.provenance().steps();
        assertThat(steps)
                .extracting(step -> step.settings().get("whole_factor"))
                .containsExactly("2", "3");
        assertThat(steps.get(0).settings()).containsEntry("notes", "notes.txt");
        assertThat(steps.get(0).facts()).containsEntry("notes", "first");
        assertThat(scaledTwice.spec().findName()).contains("scaled");
    }
}
