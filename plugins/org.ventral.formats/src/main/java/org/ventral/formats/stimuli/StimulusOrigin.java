package org.ventral.formats.stimuli;

/**
 * Where the ids and the order of a set of stimuli come from.
 *
 * @param name the name of the file or directory, for messages
 */
public record StimulusOrigin(Kind kind, String name) {
    /** For sets whose order the code that builds them defines. */
    public static final StimulusOrigin UNNAMED = new StimulusOrigin(Kind.LIST, "the stimulus set");

    public enum Kind {
        /** An explicit order, such as that of a table's rows. */
        LIST,

        /** Image files, in natural order. */
        FILES,

        /** The table {@code name} suggests one order, and sorting the names gives another. */
        CONFLICTING_LIST,

        /** An array of images with an id vector. */
        STACK,

        /** An array of images whose ids are generated. */
        NUMBERED_STACK
    }

    public boolean isStack() {
        return kind == Kind.STACK || kind == Kind.NUMBERED_STACK;
    }
}
