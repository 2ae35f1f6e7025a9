package org.ventral.runner.workflow;

import org.ventral.core.InputException;

/** A workflow variable. */
public record WorkflowVariable(String name, Type type, String value) {
    /** The types that KNIME's batch application can set. Any other is passed on as text. */
    public enum Type {
        STRING("String"),
        INTEGER("int"),
        DOUBLE("double");

        private final String batchName;

        Type(String batchName) {
            this.batchName = batchName;
        }

        public String getBatchName() {
            return batchName;
        }
    }

    static WorkflowVariable read(XmlConfig saved) {
        Type type = switch (saved.getText("class")) {
            case "INTEGER" -> Type.INTEGER;
            case "DOUBLE" -> Type.DOUBLE;
            default -> Type.STRING;
        };
        return new WorkflowVariable(
                saved.getText("name"), type, saved.findText("value").orElse(""));
    }

    WorkflowVariable withValue(String text) {
        try {
            return new WorkflowVariable(
                    name,
                    type,
                    switch (type) {
                        case STRING -> text;
                        case INTEGER -> Integer.toString(Integer.parseInt(text.strip()));
                        case DOUBLE -> Double.toString(Double.parseDouble(text));
                    });
        } catch (NumberFormatException e) {
            String expected = type == Type.INTEGER ? "an integer" : "a number";
            throw new InputException("The variable '" + name + "' must be " + expected + ", not '" + text + "'.", e);
        }
    }
}
