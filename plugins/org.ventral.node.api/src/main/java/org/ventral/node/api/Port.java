package org.ventral.node.api;

/**
 * An input or output of a node, and the key by which the node reads or sets its value.
 *
 * @param name in snake case. An output table keeps it, and is saved under it by default
 */
public record Port<V extends PortValue>(Kind kind, Class<V> type, String name, String help, Arity arity) {
    /** The type of a port's value. Only ports of one kind can be connected. */
    public enum Kind {
        TABLE,
        PICTURE,
        MODEL,
        ENVIRONMENT
    }

    /** How many connections an input takes. */
    public enum Arity {
        ONE,
        OPTIONAL,
        ANY
    }

    public static Port<Table> ofTable(String name, String help) {
        return new Port<>(Kind.TABLE, Table.class, name, help, Arity.ONE);
    }

    public static Port<Picture> ofPicture(String name, String help) {
        return new Port<>(Kind.PICTURE, Picture.class, name, help, Arity.ONE);
    }

    public static Port<Artifact> ofModel(String name, String help) {
        return new Port<>(Kind.MODEL, Artifact.class, name, help, Arity.ONE);
    }

    public static Port<Artifact> ofEnvironment(String name, String help) {
        return new Port<>(Kind.ENVIRONMENT, Artifact.class, name, help, Arity.ONE);
    }

    public Port<V> asOptional() {
        return new Port<>(kind, type, name, help, Arity.OPTIONAL);
    }

    public Port<V> asVariadic() {
        return new Port<>(kind, type, name, help, Arity.ANY);
    }

    /** The display name. */
    public String getLabel() {
        return Character.toUpperCase(name.charAt(0)) + name.substring(1).replace('_', ' ');
    }
}
