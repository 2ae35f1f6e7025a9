package org.ventral.formats.recordings;

import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalDouble;
import org.ventral.core.InputException;

/**
 * The settings for NIfTI recordings.
 *
 * @param mask a mask, an atlas, or a directory of them
 * @param atlasLabels a table of the atlas's region names; empty to look beside the atlas
 * @param events an events table or a directory of them; empty to look beside the recordings
 * @param delay the haemodynamic delay in seconds
 * @param repetitionTime in seconds; empty to read it from the files
 * @param standardize whether each voxel's time series is detrended and z-scored within its run
 */
public record NiftiOptions(
        Optional<Path> mask,
        Optional<Path> atlasLabels,
        Optional<Path> events,
        Volumes volumes,
        double delay,
        OptionalDouble repetitionTime,
        boolean standardize) {
    public static final NiftiOptions DEFAULT = new NiftiOptions(
            Optional.empty(), Optional.empty(), Optional.empty(), Volumes.AUTO, 5, OptionalDouble.empty(), true);

    /** What the volumes of a file are. */
    public enum Volumes {
        AUTO,
        ESTIMATES,
        TIME_SERIES
    }

    /** For other formats, on which these files would silently have no effect. */
    public void requireNoFiles(String source) {
        if (mask.isPresent() || atlasLabels.isPresent() || events.isPresent()) {
            throw new InputException(
                    source + " is not a NIfTI file. Leave mask, atlas_labels and events empty, and set region.");
        }
    }
}
