package org.ventral.formats.array;

/** A valid variable that cannot be read. The message is a {@link ArrayVariable.Unreadable#reason}. */
final class UnsupportedFeatureException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    UnsupportedFeatureException(String reason) {
        super(reason);
    }
}
