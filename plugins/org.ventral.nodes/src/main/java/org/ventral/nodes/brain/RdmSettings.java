package org.ventral.nodes.brain;

import java.util.List;
import org.ventral.neuro.similarity.Crossnobis;
import org.ventral.neuro.similarity.Distance;
import org.ventral.neuro.similarity.RdmBootstrap;
import org.ventral.neuro.similarity.RdmMetric;
import org.ventral.node.api.Setting;

/** The settings of {@link RdmComparison}. */
public record RdmSettings(
        @Setting(
                key = "metric",
                label = "Metric",
                help = "How two RDMs are compared. `tau_a` suits models that predict ties. `whitened_cosine` suits"
                        + " crossnobis distances, which have a meaningful zero.",
                value = "spearman")
        RdmMetric metric,

        @Setting(
                key = "distance",
                label = "Distance",
                help = "The dissimilarity between two patterns of a layer or of recordings. `euclidean` is squared."
                        + " `crossnobis` needs repeated trials, and compares them with a layer's Euclidean distances.",
                value = "correlation")
        Distance distance,

        @Setting(
                key = "noise",
                label = "Noise covariance",
                help = "How crossnobis estimates the covariance between neuroids: shrunk towards its diagonal, the"
                        + " diagonal alone, or not at all.",
                value = "shrinkage",
                visibleWhen = "distance=crossnobis")
        Crossnobis.NoiseCovariance noise,

        @Setting(
                key = "region",
                label = "Regions",
                help = PredictivitySettings.REGIONS_HELP,
                chooser = Setting.Chooser.REGIONS,
                port = "brain")
        List<String> regions,

        @Setting(
                key = "subject",
                label = "Subject column",
                help = "A column of the recordings that names each row's subject. RDMs, and vector columns that name"
                        + " their subject, need none.",
                chooser = Setting.Chooser.COLUMN,
                port = "brain")
        String subject,

        @Setting(
                key = "resample",
                label = "Resample",
                help = "What intervals and tests generalise to: new subjects and new stimuli, or one of them. A"
                        + " region with one subject resamples the stimuli alone.",
                value = "both",
                group = "Bootstrap")
        RdmBootstrap.Factors resample,

        @Setting(
                key = "bootstrap",
                label = "Samples",
                help = "The number of bootstrap samples. 0 gives no intervals or tests.",
                value = "1000",
                min = 0,
                max = 100_000,
                group = "Bootstrap")
        int sampleCount,

        @Setting(
                key = "bootstrap_seed",
                label = "Seed",
                help = "The seed of the bootstrap samples.",
                value = "1",
                group = "Bootstrap",
                advanced = true)
        int seed,

        @Setting(
                key = "neuroids",
                label = "Neuroids",
                help = PredictivitySettings.NEUROIDS_HELP,
                chooser = Setting.Chooser.COLUMNS,
                port = "brain",
                advanced = true)
        List<String> neuroids) {}
