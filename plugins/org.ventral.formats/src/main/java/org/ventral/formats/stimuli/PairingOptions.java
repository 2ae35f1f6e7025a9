package org.ventral.formats.stimuli;

import java.util.OptionalInt;

/**
 * The settings that decide how rows pair with stimuli where the files are ambiguous.
 *
 * @param idVariable the name of the id vector, {@link #NO_ID_VARIABLE} to pair by position, or empty to detect it
 * @param indexBase the id of the first stimulus of an array without ids; empty to infer it
 */
public record PairingOptions(String idVariable, ImageOrder imageOrder, OptionalInt indexBase) {
    public static final String NO_ID_VARIABLE = "none";
    public static final PairingOptions DEFAULT = new PairingOptions("", ImageOrder.AUTO, OptionalInt.empty());
}
