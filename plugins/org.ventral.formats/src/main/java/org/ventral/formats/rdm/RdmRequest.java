package org.ventral.formats.rdm;

import java.util.List;
import org.ventral.formats.stimuli.PairingOptions;

/**
 * What to read from RDM files. An empty value is inferred.
 *
 * @param variable the array to read
 * @param axes the role of each axis along which RDMs are stacked
 * @param regions the regions to keep, or the name of the only one
 */
public record RdmRequest(String variable, List<String> axes, List<String> regions, PairingOptions pairing) {}
