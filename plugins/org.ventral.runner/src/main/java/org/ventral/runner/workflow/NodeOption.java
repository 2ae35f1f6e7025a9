package org.ventral.runner.workflow;

import java.util.Map;
import java.util.Optional;
import org.ventral.core.InputException;
import org.ventral.node.api.SettingKeys;

/**
 * An overridden setting in the form that KNIME's batch application takes.
 *
 * @param type a type name of its {@code -option} argument
 */
public record NodeOption(String nodeId, String key, String value, String type) {
    private static final String STRING = "String";
    private static final Map<String, String> TYPES_BY_XML_TYPE =
            Map.of("xstring", STRING, "xint", "int", "xlong", "long", "xdouble", "double", "xboolean", "boolean");

    static NodeOption create(SavedNode node, String key, String value) {
        String errorPrefix = "KNIME's batch application cannot set '" + key + "' on " + node.getTitle() + ", because ";
        if (node.inComponent()) {
            throw new InputException(errorPrefix
                    + "the node is in a component. Expand the component in KNIME, or change the setting there.");
        }
        if (node.definition().isPresent()) {
            return new NodeOption(node.id(), key + SettingKeys.OVERRIDE_SUFFIX, value, STRING);
        }
        Optional<String> variable = node.findVariable(key);
        if (variable.isPresent()) {
            throw new InputException(errorPrefix + "it is bound to the flow variable '" + variable.get()
                    + "'. Set that variable, or remove the binding in KNIME.");
        }
        String xmlType = node.config().getChild("model").types().getOrDefault(key, "");
        String type = TYPES_BY_XML_TYPE.get(xmlType);
        if (type == null) {
            throw new InputException(errorPrefix + "its type is '" + xmlType + "'. Change the setting in KNIME.");
        }
        // KNIME reads any other text as false.
        if (type.equals("boolean") && !value.matches("(?i)true|false")) {
            throw new InputException(node.getTitle() + ": " + key + " must be true or false, not '" + value + "'.");
        }
        return new NodeOption(node.id(), key, value, type);
    }
}
