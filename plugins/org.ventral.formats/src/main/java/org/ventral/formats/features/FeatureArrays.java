package org.ventral.formats.features;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;
import org.ventral.core.InputException;
import org.ventral.core.Progress;
import org.ventral.formats.NameStrings;
import org.ventral.formats.array.ArrayFile;
import org.ventral.formats.array.ArrayVariable;
import org.ventral.formats.array.AxisRole;
import org.ventral.formats.array.DataAssembly;
import org.ventral.formats.array.NumericArray;
import org.ventral.formats.array.SliceReader;
import org.ventral.formats.stimuli.IdVectors;
import org.ventral.formats.stimuli.Pairing;
import org.ventral.formats.stimuli.PairingOptions;
import org.ventral.formats.stimuli.StimulusNames;

/** Arrays with one stimulus axis. The other axes are flattened, and stimuli are read in batches. */
final class FeatureArrays implements FeatureFile {
    private static final DataAssembly.AxisHints AXIS_HINTS =
            new DataAssembly.AxisHints("feature", "stimulus,feature,feature,feature");

    /**
     * One layer of an array.
     *
     * @param featureIndices its indices in a slice, or null for the whole slice
     */
    private record FeatureLayer(
            String name, DataAssembly assembly, List<String> ids, int @Nullable [] featureIndices) {}

    private final List<FeatureLayer> layers = new ArrayList<>();
    private final List<Pairing> pairings = new ArrayList<>();

    FeatureArrays(
            ArrayFile file, List<String> variables, List<String> axes, StimulusNames stimuli, PairingOptions options) {
        for (String variable : variables.isEmpty() ? List.of("") : variables) {
            NumericArray array =
                    file.selectArray(variable, "variable", candidate -> DataAssembly.isDataArray(file, candidate));
            IdVectors idVectors = new IdVectors(file, array, stimuli, options.idVariable());
            int stimulusCount = idVectors.estimateStimulusCount();
            DataAssembly assembly =
                    new DataAssembly(file, array, inferAxes(array, axes, stimulusCount), stimulusCount, AXIS_HINTS);
            if (assembly.getLength(AxisRole.REPETITION) * assembly.getLength(AxisRole.TIME) > 1) {
                throw new InputException("Features have no repetitions or time. Call every axis of "
                        + assembly.describe() + " but the stimulus a feature.");
            }
            Pairing pairing = Pairing.resolve(assembly, idVectors, stimuli, options);
            pairings.add(pairing);
            List<String> ids = pairing.ids();
            if (new HashSet<>(ids).size() < ids.size()) {
                throw new InputException(assembly.describe() + " has a stimulus twice. Give each its own id.");
            }
            addLayers(
                    file.variables().size() > 1 && array.dimensions().isEmpty() ? array.name() : UNNAMED_LAYER,
                    assembly,
                    ids);
        }
    }

    /** Feature maps need no axis names if only the first axis has the length {@code stimulusCount}. */
    private static List<String> inferAxes(NumericArray array, List<String> axes, int stimulusCount) {
        int[] shape = array.shape();
        boolean isFeatureMap = array.dimensions().isEmpty() && array.getRank() > 2;
        if (!axes.isEmpty() || !isFeatureMap || ArrayUtils.lastIndexOf(shape, stimulusCount) != 0) {
            return axes;
        }
        return IntStream.range(0, shape.length)
                .mapToObj(axis -> axis == 0 ? "stimulus" : "feature")
                .toList();
    }

    /** Brain-Score concatenates all layers along the neuroid axis, with a coordinate {@code layer}. */
    private void addLayers(String name, DataAssembly assembly, List<String> ids) {
        assembly.requireReadable(AxisRole.NEUROID, List.of("layer"));
        List<String> names = assembly.findCoordinate(AxisRole.NEUROID, List.of("layer"))
                .map(ArrayVariable::readTexts)
                .orElse(List.of());
        if (names.isEmpty()) {
            layers.add(new FeatureLayer(name, assembly, ids, null));
        }
        names.stream().distinct().forEach(layer -> {
            int[] featureIndices = IntStream.range(0, names.size())
                    .filter(i -> names.get(i).equals(layer))
                    .toArray();
            layers.add(new FeatureLayer(layer, assembly, ids, featureIndices));
        });
    }

    @Override
    public List<String> getWarnings() {
        return List.of();
    }

    @Override
    public List<Pairing> getPairings() {
        return pairings;
    }

    @Override
    public void read(Progress progress, Consumer<FeatureRow> action) {
        for (int layerIndex = 0; layerIndex < layers.size(); layerIndex++) {
            FeatureLayer layer = layers.get(layerIndex);
            DataAssembly assembly = layer.assembly;
            SliceReader slices = new SliceReader(
                    assembly.getArray(),
                    assembly.getAxisIndices(AxisRole.STIMULUS)[0],
                    assembly.getAxisIndices(AxisRole.NEUROID));
            for (int index = 0; index < slices.getSliceCount(); index++) {
                progress.report(
                        (layerIndex + (double) index / slices.getSliceCount()) / layers.size(),
                        "reading " + layer.name);
                String id = layer.ids.get(index);
                action.accept(new FeatureRow(layer.name, id, extractFeatures(layer, id, slices.readSlice(index))));
            }
        }
    }

    private static float[] extractFeatures(FeatureLayer layer, String id, double[] slice) {
        int[] featureIndices = layer.featureIndices;
        float[] values = new float[featureIndices == null ? slice.length : featureIndices.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = (float) slice[featureIndices == null ? i : featureIndices[i]];
            if (!Float.isFinite(values[i])) {
                throw new InputException("Feature " + i + " of layer '" + NameStrings.abbreviate(layer.name) + "' is "
                        + values[i] + " for stimulus '" + NameStrings.abbreviate(id)
                        + "'. Every feature needs a finite value.");
            }
        }
        return values;
    }
}
