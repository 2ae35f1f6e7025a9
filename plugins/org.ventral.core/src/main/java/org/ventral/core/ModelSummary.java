package org.ventral.core;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import com.google.gson.annotations.SerializedName;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row of the report's table of models. Provenance stores the rows of a step as JSON, in the fact {@link #FACT_KEY}.
 *
 * @param source where the model comes from, and what runs it
 * @param input the input size, and what else is done to an image beside standardisation
 * @param means subtracted from each RGB channel, on a scale of 0 to 1
 * @param deviations what each channel is then divided by
 * @param layers those that were read
 */
public record ModelSummary(
        @SerializedName("name") String name,
        @SerializedName("seed") @Nullable Integer seed,
        @SerializedName("source") String source,
        @SerializedName("input") String input,
        @SerializedName("means") List<Double> means,
        @SerializedName("deviations") List<Double> deviations,
        @SerializedName("layers") List<String> layers) {
    public static final String FACT_KEY = "model_summaries";

    private static final Gson GSON = new GsonBuilder().disableHtmlEscaping().create();

    public static String toJson(List<ModelSummary> summaries) {
        return GSON.toJson(summaries);
    }

    /** The distinct rows of all steps, in order. */
    public static List<ModelSummary> collectAll(Provenance provenance) {
        try {
            return provenance.steps().stream()
                    .map(step -> step.facts().getOrDefault(FACT_KEY, "[]"))
                    .flatMap(json -> Arrays.stream(GSON.fromJson(json, ModelSummary[].class)))
                    .distinct()
                    .toList();
        } catch (JsonParseException e) {
            throw new InputException(
                    "The stored fact '" + FACT_KEY + "' is not valid JSON. Execute the Activation Extractor again.", e);
        }
    }
}
