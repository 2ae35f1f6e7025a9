package org.ventral.neuro.recordings;

import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Identifies a set of responses that is scored as a unit.
 *
 * @param subject empty if the recordings name none, and for a group of subjects
 * @param time null unless time windows are scored separately
 */
public record RegionKey(
        String region, String subject, @Nullable TimeSpan time) {
    public static RegionKey of(String region) {
        return new RegionKey(region, "", null);
    }

    public RegionKey withTime(@Nullable TimeSpan otherTime) {
        return new RegionKey(region, subject, otherTime);
    }

    public RegionKey withoutSubject() {
        return new RegionKey(region, "", time);
    }

    /** Such as {@code V4}, {@code V4 (S1)} or {@code V4 (S1, 70 to 170)}. */
    public String formatLabel() {
        String qualifiers = Stream.of(subject, Objects.toString(time, ""))
                .filter(qualifier -> !qualifier.isEmpty())
                .collect(Collectors.joining(", "));
        return qualifiers.isEmpty() ? region : region + " (" + qualifiers + ")";
    }
}
