package org.ventral.model.spec;

/** A preset network, with its number and type of outputs. */
public interface Architecture {
    /** The name or alias of every preset's last layer. */
    String OUTPUT = "output";

    ModelSpec toSpec();

    /**
     * The initial weights of the preset's reference implementation.
     *
     * @param spec {@link #toSpec()}, possibly on a frame stack
     */
    default Weights initializeWeights(ModelSpec spec, long seed) {
        return Weights.initialize(spec, seed);
    }

    /** A noun phrase for the methods paragraph. */
    String describe();
}
