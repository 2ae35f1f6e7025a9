package org.ventral.node.api;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares a component of a settings record.
 *
 * <p>Its type is {@code int}, {@code double}, {@code boolean}, {@code String}, an enum (saved as its constant's name in
 * lower case), {@code List<String>} (saved with commas), {@link Location}, or {@code OptionalInt} or {@code
 * OptionalDouble} (saved as text, and empty when the node is to choose).
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Setting {
    /** The source of the values that the dialog offers. */
    enum Chooser {
        NONE,
        COLUMN,
        COLUMNS,
        LAYERS,
        /** The regions of the recordings on {@link Setting#port}, or of the node's own output if that is empty. */
        REGIONS,
        /** The arrays or worksheets of the file that the setting {@link Setting#fileKey} names. */
        VARIABLES,
        FILE,
        FILE_OR_DIRECTORY,
        OUTPUT_FILE,
        OUTPUT_DIRECTORY
    }

    /** The name in saved workflows and on the command line, in snake case. It never changes once released. */
    String key();

    String label();

    String help();

    /** The default, in command-line syntax. */
    String value() default "";

    double min() default Double.NEGATIVE_INFINITY;

    double max() default Double.POSITIVE_INFINITY;

    /** The unit of a number, such as {@code ms} or {@code degrees}. */
    String unit() default "";

    /**
     * The type of a list's elements in the dialog: {@code String}, {@code int} or {@code double}; or {@code Location}
     * for a location that is a comma-separated list.
     */
    Class<?> elementType() default String.class;

    /** Whether a list of strings is a sequence, whose elements may be empty or repeated. Otherwise it is a set. */
    boolean positional() default false;

    /**
     * Conditions on other settings, all of which must hold for the dialog to show this one: {@code method=pls}, {@code
     * method=ridge|ridgecv} or {@code model!=untrained|pixels}. In a value, {@code *} matches any text. The node must
     * ignore the setting while they do not hold.
     */
    String[] visibleWhen() default {};

    /** The heading under which the dialog shows it. */
    String group() default "General";

    boolean advanced() default false;

    Chooser chooser() default Chooser.NONE;

    /** The name of the input port whose columns, regions or layers the chooser lists. */
    String port() default "";

    /** The key of the setting whose file {@link Chooser#VARIABLES} lists. */
    String fileKey() default "";

    /** Values that the dialog suggests; others are allowed too. */
    String[] suggestions() default {};
}
