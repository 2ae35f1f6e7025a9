package org.ventral.neuro.score;

import java.util.List;
import java.util.Map;
import org.ventral.neuro.linear.FeatureSource;
import org.ventral.neuro.linear.Matrix;
import org.ventral.neuro.recordings.RegionKey;

/**
 * The part of a region that can be scored: mean responses with no missing value.
 *
 * @param stimuli the index in the recordings of each row
 * @param neuroids the name of each column
 * @param means stimuli by neuroids, which may be on disk
 * @param exclusions the names of the excluded stimuli and neuroids, by reason
 */
public record RegionResponses(
        RegionKey key,
        int[] stimuli,
        List<String> neuroids,
        FeatureSource means,
        NoiseCeiling ceiling,
        Map<ExclusionReason, List<String>> exclusions) {

    /** Why a stimulus or neuroid is excluded. */
    public enum ExclusionReason {
        SPARSE_STIMULI("stimuli that at most half of the neuroids have a response to"),
        MISSING_NEUROIDS("neuroids that lack a response to some stimuli"),
        CONSTANT_NEUROIDS("neuroids whose response never varies"),
        UNRELIABLE_NEUROIDS("neuroids at or below the reliability threshold");

        private final String description;

        ExclusionReason(String description) {
            this.description = description;
        }

        public String getDescription() {
            return description;
        }
    }

    /** The region, with its subject and time window if it has any. */
    public String name() {
        return key.formatLabel();
    }

    /** A copy of {@link #means} in memory. */
    public Matrix responses() {
        return means.readMatrix(new float[neuroids.size()]);
    }
}
