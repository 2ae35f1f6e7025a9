package org.ventral.neuro.linear;

/** A view of some stimuli and features of a {@link FeatureSource}. */
final class FeatureSelection extends FeatureSource {
    private final FeatureSource source;
    private final int[] stimuli;
    private final int[] features;

    FeatureSelection(FeatureSource source, int[] stimuli, int[] features) {
        super(stimuli.length, features.length);
        this.source = source;
        this.stimuli = stimuli;
        this.features = features;
    }

    @Override
    protected void readFeatures(int stimulus, int offset, float[] destination) {
        if (isContiguous(offset, destination.length)) {
            source.readFeatures(stimuli[stimulus], features[offset], destination);
        } else {
            convert(readRange(stimulus, offset, offset + destination.length), destination, destination.length);
        }
    }

    @Override
    protected void readDoubles(int stimulus, int offset, double[] destination) {
        int first = features[offset];
        if (isContiguous(offset, destination.length)) {
            source.readDoubles(stimuli[stimulus], first, destination);
            return;
        }
        double[] range = source.readRange(stimuli[stimulus], first, features[offset + destination.length - 1] + 1);
        for (int j = 0; j < destination.length; j++) {
            destination[j] = range[features[offset + j] - first];
        }
    }

    private boolean isContiguous(int offset, int count) {
        return features[offset + count - 1] - features[offset] == count - 1;
    }
}
