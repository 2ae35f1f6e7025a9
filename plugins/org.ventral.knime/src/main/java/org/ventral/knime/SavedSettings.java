package org.ventral.knime;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.knime.core.node.InvalidSettingsException;
import org.knime.core.node.NodeSettingsRO;
import org.knime.core.node.NodeSettingsWO;
import org.ventral.node.api.Node;
import org.ventral.node.api.NodeCall;
import org.ventral.node.api.SettingField;
import org.ventral.node.api.SettingKeys;

/** A node's settings as KNIME saves them: one scalar entry each, so that a flow variable can replace any of them. */
public final class SavedSettings {
    private SavedSettings() {}

    public static Map<String, Object> getDefaults(Node<?> node) {
        Map<String, Object> values = new LinkedHashMap<>();
        NodeCall.getSettingFields(node).forEach(field -> values.put(field.key(), field.getSavedDefault()));
        return values;
    }

    /**
     * A missing setting takes its default. Unknown keys and invalid values are kept, for {@link NodeCall} to reject
     * when the node is configured: KNIME runs a node with its defaults if its settings fail to load.
     */
    public static Map<String, Object> read(Node<?> node, NodeSettingsRO saved) throws InvalidSettingsException {
        Map<String, Object> values = getDefaults(node);
        for (String key : saved) {
            if (!key.endsWith(SettingKeys.OVERRIDE_SUFFIX)) {
                values.putIfAbsent(key, "");
            }
        }
        for (SettingField field : NodeCall.getSettingFields(node)) {
            String overrideKey = field.key() + SettingKeys.OVERRIDE_SUFFIX;
            String key = saved.containsKey(overrideKey) ? overrideKey : field.key();
            if (saved.containsKey(key)) {
                values.put(field.key(), Objects.requireNonNullElse(readValue(saved, key), field.getSavedDefault()));
            }
        }
        return values;
    }

    public static void write(Map<String, Object> values, NodeSettingsWO saved) {
        values.forEach((key, value) -> {
            if (value instanceof Integer integer) {
                saved.addInt(key, integer);
            } else if (value instanceof Double number) {
                saved.addDouble(key, number);
            } else if (value instanceof Boolean booleanValue) {
                saved.addBoolean(key, booleanValue);
            } else {
                saved.addString(key, value.toString());
            }
        });
    }

    /** An entry of any of the types that {@link #write} uses. The runner ignores the XML type too. */
    private static @Nullable Object readValue(NodeSettingsRO saved, String key) throws InvalidSettingsException {
        for (Getter getter : List.<Getter>of(saved::getInt, saved::getDouble, saved::getBoolean)) {
            try {
                return getter.getValue(key);
            } catch (InvalidSettingsException otherType) {
                // KNIME exposes an entry's type only by throwing from the other types' getters.
            }
        }
        return saved.getString(key);
    }

    private interface Getter {
        Object getValue(String key) throws InvalidSettingsException;
    }
}
