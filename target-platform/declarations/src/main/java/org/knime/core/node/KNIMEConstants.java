package org.knime.core.node;

public final class KNIMEConstants {
    // Not constant expressions, which the compiler would inline.
    public static final int MAJOR = Integer.valueOf(0);
    public static final int MINOR = Integer.valueOf(0);

    private KNIMEConstants() {}
}
