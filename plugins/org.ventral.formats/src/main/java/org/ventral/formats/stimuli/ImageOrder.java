package org.ventral.formats.stimuli;

/** How image names are sorted before they are paired by position with an array that has no ids. */
public enum ImageOrder {
    /** The order of the list or stack, or natural order where that is unambiguous. */
    AUTO,

    /** Numbers by value and letters without regard to case: {@code img2} before {@code img10}. */
    NATURAL,

    /** By character code, as Python's {@code sorted}: {@code img10} before {@code img2}. */
    TEXT
}
