package org.ventral.core;

/** Ventral's version. A test checks that it equals the Maven project's. */
public final class VentralVersion {
    public static final String CURRENT = "0.1.0";

    private VentralVersion() {}
}
