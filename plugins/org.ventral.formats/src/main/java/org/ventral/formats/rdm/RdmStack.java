package org.ventral.formats.rdm;

import java.util.List;
import org.ventral.formats.stimuli.Pairing;

/**
 * The RDMs of one array or text file.
 *
 * @param name of the file or variable, which labels the stack among others
 * @param matrices in the order of {@code labels}; each is a lower triangle as in {@link RdmMatrices}
 */
record RdmStack(String name, Pairing pairing, List<RdmLabel> labels, List<double[]> matrices) {
    RdmStack withName(String newName) {
        return new RdmStack(newName, pairing, labels, matrices);
    }
}
