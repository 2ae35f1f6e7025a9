package org.ventral.model.spec;

import com.google.gson.Gson;
import com.google.gson.JsonDeserializationContext;
import com.google.gson.JsonDeserializer;
import com.google.gson.JsonElement;
import com.google.gson.JsonSerializationContext;
import com.google.gson.JsonSerializer;
import com.google.gson.annotations.SerializedName;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ventral.model.operation.OperationRegistry;

/** The stored form of a {@link ModelSpec}. Layer types come from {@link OperationRegistry}, never from class names. */
final class ModelSpecJson implements JsonSerializer<ModelSpec>, JsonDeserializer<ModelSpec> {
    private static final Gson JSON = new Gson();

    private record StoredLayer(
            @SerializedName("name") String name,
            @SerializedName("type") String type,
            @SerializedName("inputs") List<String> inputs,
            @SerializedName("options") JsonElement options) {}

    private record StoredSpec(
            @SerializedName("preprocessing") Preprocessing preprocessing,
            @SerializedName("layers") List<StoredLayer> layers,
            @SerializedName("readable_layers") List<String> readableLayers,
            @SerializedName("default_layers") @Nullable List<String> defaultLayers,
            @SerializedName("aliases") @Nullable Map<String, String> aliases,
            @SerializedName("frozen_layers") @Nullable Set<String> frozenLayers) {}

    @Override
    public JsonElement serialize(ModelSpec spec, Type type, JsonSerializationContext context) {
        List<StoredLayer> layers = spec.getLayers().stream()
                .map(layer -> new StoredLayer(
                        layer.name(),
                        OperationRegistry.getTypeName(layer.operation()),
                        layer.inputs(),
                        JSON.toJsonTree(layer.operation())))
                .toList();
        LayerNames names = spec.getLayerNames();
        return JSON.toJsonTree(new StoredSpec(
                spec.getPreprocessing(),
                layers,
                names.readable(),
                names.defaults().isEmpty() ? null : names.defaults(),
                names.aliases().isEmpty() ? null : names.aliases(),
                spec.getFrozenLayers().isEmpty() ? null : spec.getFrozenLayers()));
    }

    @Override
    public ModelSpec deserialize(JsonElement json, Type type, JsonDeserializationContext context) {
        StoredSpec stored = JSON.fromJson(json, StoredSpec.class);
        List<Layer> layers = stored.layers.stream()
                .map(layer -> new Layer(
                        Objects.requireNonNull(layer.name),
                        JSON.fromJson(layer.options, OperationRegistry.getType(layer.type)),
                        layer.inputs))
                .toList();
        return new ModelSpec(
                        stored.preprocessing,
                        layers,
                        new LayerNames(
                                stored.readableLayers,
                                Objects.requireNonNullElse(stored.defaultLayers, List.of()),
                                Objects.requireNonNullElse(stored.aliases, Map.of())))
                .withFrozenLayers(Objects.requireNonNullElse(stored.frozenLayers, Set.of()));
    }
}
