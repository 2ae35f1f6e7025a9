package org.ventral.model;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ventral.core.Provenance;

/**
 * What is known about a model beside what it computes.
 *
 * @param name what tables call it
 * @param seed the seed of its initialisation and training, if it has one
 * @param facts such as the {@code scenario} that an agent was trained on; keys are lower case with underscores
 */
public record ModelDescription(String name, @Nullable Integer seed, Map<String, String> facts, Provenance provenance) {
    public ModelDescription {
        facts = Collections.unmodifiableMap(new LinkedHashMap<>(facts));
    }

    public ModelDescription(String name, @Nullable Integer seed, Map<String, String> facts) {
        this(name, seed, facts, Provenance.EMPTY);
    }

    public ModelDescription withName(String newName) {
        return new ModelDescription(newName, seed, facts, provenance);
    }

    public ModelDescription withProvenance(Provenance newProvenance) {
        return new ModelDescription(name, seed, facts, newProvenance);
    }
}
