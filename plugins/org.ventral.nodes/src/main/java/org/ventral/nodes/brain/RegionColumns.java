package org.ventral.nodes.brain;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ventral.core.InputException;
import org.ventral.neuro.linear.VectorStore;
import org.ventral.neuro.recordings.RegionKey;
import org.ventral.node.api.Row;

/** The columns of a recordings table that hold one region's responses. */
sealed interface RegionColumns {
    RegionKey key();

    /** Their names. */
    List<String> neuroids();

    /** A response for each of {@link #neuroids}, NaN where it is missing; null if a vector cell is missing. */
    double @Nullable [] readResponses(Row row);

    /** Stores the result of {@link #readResponses} at the precision of the table's cells. */
    VectorStore.VectorHandle storeResponses(double[] responses, VectorStore store);

    /** A number column for each neuroid. */
    final class Numbers implements RegionColumns {
        private final RegionKey key;
        private final List<String> neuroids;
        private final int[] columns;

        Numbers(RegionKey key, List<String> neuroids, int[] columns) {
            this.key = key;
            this.neuroids = neuroids;
            this.columns = columns;
        }

        @Override
        public RegionKey key() {
            return key;
        }

        @Override
        public List<String> neuroids() {
            return neuroids;
        }

        @Override
        public double[] readResponses(Row row) {
            double[] responses = new double[columns.length];
            for (int j = 0; j < columns.length; j++) {
                responses[j] = TextColumns.parseCell(row, columns[j], row.spec());
            }
            return responses;
        }

        @Override
        public VectorStore.VectorHandle storeResponses(double[] responses, VectorStore store) {
            return store.add(responses);
        }
    }

    /**
     * Some elements of one vector column.
     *
     * @param length the number of neuroid ids that the column has
     */
    record Vector(RegionKey key, List<String> neuroids, int column, int length, int[] elements)
            implements RegionColumns {
        @Override
        public double @Nullable [] readResponses(Row row) {
            if (!(row.get(column) instanceof float[] vector)) {
                return null;
            } else if (vector.length != length) {
                throw new InputException(
                        "A cell of column '" + row.spec().columns().get(column).name() + "' has "
                                + vector.length + " responses, but the column has " + length + " neuroid ids."
                                + " Concatenate only recordings of the same neuroids.");
            }
            double[] responses = new double[elements.length];
            for (int j = 0; j < elements.length; j++) {
                responses[j] = vector[elements[j]];
            }
            return responses;
        }

        @Override
        public VectorStore.VectorHandle storeResponses(double[] responses, VectorStore store) {
            return store.addRounded(responses);
        }
    }
}
