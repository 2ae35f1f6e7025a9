package org.ventral.core.matrix;

/** Allocates matrices on one device. An engine and its matrices may be called from several threads at once. */
public interface MatrixEngine extends AutoCloseable {
    /** The device's name in error messages, such as {@code CPU}. */
    String getDeviceName();

    /**
     * A matrix of zeros, which the caller must close. Either count may be 0.
     *
     * @throws org.ventral.core.InputException if the device is out of memory
     */
    MatrixHandle allocate(int rowCount, int columnCount, Precision precision);

    /** The number of targets or features that one product should cover. */
    int getBlockSize();

    /** The number of independent sequences of operations that keep the device busy. */
    int getConcurrency();

    /** The bytes that matrices and the workspace of their decompositions may take together. */
    long getMemoryLimit();

    /** Frees every matrix that is still open. */
    @Override
    void close();
}
