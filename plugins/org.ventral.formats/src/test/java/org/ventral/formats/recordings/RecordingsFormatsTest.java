package org.ventral.formats.recordings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.SampleFiles;
import org.ventral.formats.stimuli.StimulusSet;

class RecordingsFormatsTest {
    /** One neuroid, with a line {@code id=count} per trial. */
    private static final class SpikeCountFormat implements RecordingsFormat {
        @Override
        public List<String> getExtensions() {
            return List.of("counts");
        }

        @Override
        public Experiment open(Path file, RecordingsRequest request, StimulusSet stimuli, OpenFiles openFiles) {
            RecordingsSource.TrialReader trials = (_, action) -> {
                for (String line : Files.readAllLines(file)) {
                    String[] cells = line.split("=", 2);
                    action.accept(new RecordingsSource.Trial(
                            cells[0], Map.of(), new double[] {Double.parseDouble(cells[1])}));
                }
            };
            return new Experiment(
                    new RecordingsSource(List.of(), List.of(new Neuroid("V1", "0")), List.of(), "", trials), stimuli);
        }
    }

    @TempDir
    Path directory;

    private final RecordingsFormats formats = new RecordingsFormats(
            Stream.concat(Stream.of(new SpikeCountFormat()), RecordingsFormats.DEFAULT.formats().stream())
                    .toList());

    private ReadResult readRecordings(Path file) throws IOException {
        try (OpenFiles openFiles = new OpenFiles()) {
            StimulusSet stimuli = StimulusSet.open(
                    SampleFiles.writeImages(directory.resolve("images"), "a.png", "b.png", "c.png"), "", openFiles);
            return ReadResult.of(formats.open(file, ReadResult.DEFAULT_REQUEST, stimuli, openFiles));
        }
    }

    @Test
    void registeredFormatIsReadAndMatchedWithImages() throws IOException {
        ReadResult result = readRecordings(Files.writeString(directory.resolve("r.counts"), "b=7\na=3\n"));

        assertThat(result.columns()).containsExactly("V1:0");
        assertThat(result.trials()).containsExactly("b [7.0]", "a [3.0]");
        assertThat(result.presentedStimuli().getIds()).containsExactly("a", "b");
    }

    @Test
    void errorListsRegisteredExtensions() throws IOException {
        Path file = Files.writeString(directory.resolve("r.dat"), "unknown");

        assertThatThrownBy(() -> readRecordings(file))
                .hasMessageContainingAll("r.dat has an unsupported format", ": .counts, .csv,", ".xlsx", ".npy");
    }

    @Test
    void rejectsDirectoryThatIsNamedLikeTable() throws IOException {
        Path path = Files.createDirectory(directory.resolve("r.csv"));

        assertThatThrownBy(() -> readRecordings(path)).hasMessageStartingWith("r.csv is a directory.");
    }
}
