package org.ventral.nodes.read;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import org.ventral.core.InputException;
import org.ventral.formats.recordings.StimulusSource;
import org.ventral.formats.stimuli.ImageLayout;
import org.ventral.node.api.Location;

/**
 * The settings of a reader for a test set that is stored apart from the training set. An empty location means that of
 * the training set.
 */
record TestSetSettings(Location data, boolean hasVariable, Location stimuli, String stimuliVariable) {
    static final String GROUP = "Test set";
    static final String STIMULI_HELP = "The test images, if they are not in the stimuli. A directory `test` beside a"
            + " directory `train` in the stimuli needs no setting.";
    static final String STIMULI_VARIABLE_HELP = "The array of test images, in the test stimuli or else in the stimuli.";

    /** Throws if only the stimuli of a test set are given. {@code dataKey} is the key of {@link #data}. */
    boolean isEnabled(String dataKey) {
        boolean isEnabled = !data.isBlank() || hasVariable;
        if (!isEnabled && hasStimuli()) {
            throw new InputException("The test set has stimuli but no data. Set " + dataKey + " or test_variable.");
        }
        return isEnabled;
    }

    Location getData(Location trainData) {
        return data.isBlank() ? trainData : data;
    }

    Optional<StimulusSource> findStimuli(Optional<StimulusSource> train, Function<Location, Path> resolver) {
        if (!stimuli.isBlank()) {
            ImageLayout layout = train.map(StimulusSource::layout).orElse(ImageLayout.AUTO);
            return Optional.of(new StimulusSource(resolver.apply(stimuli), stimuliVariable, layout));
        }
        return train.filter(source -> hasStimuli())
                .map(source -> new StimulusSource(source.location(), stimuliVariable, source.layout()));
    }

    /** {@code idVariable} may name two vectors, separated by a comma: the training set's and the test set's. */
    static String selectIdVariable(String idVariable, int splitIndex) {
        String[] names = idVariable.split(",", 2);
        return names[Math.min(splitIndex, names.length - 1)].strip();
    }

    private boolean hasStimuli() {
        return !stimuli.isBlank() || !stimuliVariable.isEmpty();
    }
}
