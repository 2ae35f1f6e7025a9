package org.ventral.neuro.graph;

import java.util.stream.IntStream;
import org.ventral.neuro.linear.Matrix;
import org.ventral.neuro.linear.SymmetricSolver;
import org.ventral.neuro.linear.TiledProducts;

/** Regresses each region on all the others with one inverse, where a factorisation for each would take minutes. */
final class FullGraphRidge {
    private FullGraphRidge() {}

    /**
     * With H the inverse of the penalised Gram matrix and w the weights on all features, removing the block b of a
     * region's own features gives the weights {@code w - w[b] inverse(H[b, b]) H[b, :]}.
     *
     * @param gram features x features, with an equal block for each region
     * @param cross features x the components of all regions
     * @param penalties for each feature. Those of {@code exclusionPenalty} get the weight 0
     * @return components x features, with the weight 0 on a region's own features
     */
    static Matrix solve(Matrix gram, Matrix cross, double[] penalties, double exclusionPenalty, int regionCount) {
        int[] inputs = IntStream.range(0, penalties.length)
                .filter(feature -> penalties[feature] < exclusionPenalty)
                .toArray();
        Matrix penalized = gram.select(inputs, inputs);
        for (int i = 0; i < inputs.length; i++) {
            penalized.set(i, i, penalized.get(i, i) + penalties[inputs[i]]);
        }
        Matrix inverse = SymmetricSolver.solve(penalized, 0, PairAssociations.createIdentity(inputs.length));
        Matrix weights = Matrix.zeros(cross.getColumnCount(), inputs.length);
        TiledProducts.multiply(cross.selectRows(inputs).transpose(), inverse, weights);
        int width = inputs.length / regionCount;
        int componentCount = cross.getColumnCount() / regionCount;
        for (int region = 0; region < regionCount; region++) {
            int from = region * width;
            Matrix regionWeights = weights.sliceRows(region * componentCount, (region + 1) * componentCount);
            Matrix ownRows = inverse.sliceRows(from, from + width);
            Matrix multipliers = SymmetricSolver.solve(
                    ownRows.sliceColumns(from, from + width),
                    0,
                    regionWeights.sliceColumns(from, from + width).transpose());
            regionWeights.addProduct(-1, multipliers.transpose(), ownRows);
            regionWeights.sliceColumns(from, from + width).scale(0);
        }
        Matrix allWeights = Matrix.zeros(weights.getRowCount(), penalties.length);
        for (int i = 0; i < inputs.length; i++) {
            allWeights
                    .transpose()
                    .sliceRow(inputs[i])
                    .assign(weights.transpose().sliceRow(i));
        }
        return allWeights;
    }
}
