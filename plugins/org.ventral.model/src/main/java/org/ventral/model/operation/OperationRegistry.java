package org.ventral.model.operation;

import java.util.Map;
import java.util.Set;
import org.ventral.core.InputException;
import org.ventral.model.spec.Operation;

/** The layer types by the names under which model files store them. A released name never changes. */
public final class OperationRegistry {
    private static final Map<String, Class<? extends Operation>> TYPES = Map.ofEntries(
            Map.entry("activation", Activation.class),
            Map.entry("addition", Addition.class),
            Map.entry("batch_norm", BatchNorm.class),
            Map.entry("convolution", Convolution.class),
            Map.entry("dense", Dense.class),
            Map.entry("dueling_head", DuelingHead.class),
            Map.entry("gelu", Gelu.class),
            Map.entry("grouped_convolution", GroupedConvolution.class),
            Map.entry("layer_norm", LayerNorm.class),
            Map.entry("layer_scale", LayerScale.class),
            Map.entry("pooling", Pooling.class),
            Map.entry("self_attention", SelfAttention.class),
            Map.entry("token_dense", TokenDense.class),
            Map.entry("token_embedding", TokenEmbedding.class),
            Map.entry("token_pooling", TokenPooling.class));

    private OperationRegistry() {}

    public static Set<String> getTypeNames() {
        return TYPES.keySet();
    }

    public static Class<? extends Operation> getType(String typeName) {
        Class<? extends Operation> type = TYPES.get(typeName);
        if (type == null) {
            throw new InputException("The layer type '" + typeName + "' is unknown to this version. Update Ventral.");
        }
        return type;
    }

    public static String getTypeName(Operation operation) {
        return TYPES.entrySet().stream()
                .filter(entry -> entry.getValue().isInstance(operation))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(operation + " is not in OperationRegistry"));
    }
}
