package org.ventral.neuro.simulation;

import org.ventral.core.RgbImage;

/**
 * The rectified contrast of an image at each position and orientation, as complex cells signal it. It is the input of
 * all model neurons.
 *
 * @param maps for each orientation, {@link #GRID_SIZE} rows of {@link #GRID_SIZE} cells
 */
record EdgeEnergy(double[][] maps) {
    static final int ORIENTATION_COUNT = 4;
    static final int GRID_SIZE = 16;

    private static final int CELL_SIZE = 4;
    private static final int IMAGE_SIZE = GRID_SIZE * CELL_SIZE;

    static EdgeEnergy of(RgbImage image) {
        byte[] rgb = image.resize(IMAGE_SIZE, IMAGE_SIZE).rgb();
        double[] gray = new double[IMAGE_SIZE * IMAGE_SIZE];
        for (int i = 0; i < gray.length; i++) {
            gray[i] = ((rgb[3 * i] & 0xFF) + (rgb[3 * i + 1] & 0xFF) + (rgb[3 * i + 2] & 0xFF)) / (3 * 255.0);
        }
        double[][] maps = new double[ORIENTATION_COUNT][GRID_SIZE * GRID_SIZE];
        for (int y = 1; y < IMAGE_SIZE - 1; y++) {
            for (int x = 1; x < IMAGE_SIZE - 1; x++) {
                int offset = y * IMAGE_SIZE + x;
                double horizontal = gray[offset + 1] - gray[offset - 1];
                double vertical = gray[offset + IMAGE_SIZE] - gray[offset - IMAGE_SIZE];
                int cell = y / CELL_SIZE * GRID_SIZE + x / CELL_SIZE;
                maps[0][cell] += Math.abs(horizontal);
                maps[1][cell] += Math.abs(horizontal + vertical) * Math.sqrt(0.5);
                maps[2][cell] += Math.abs(vertical);
                maps[3][cell] += Math.abs(horizontal - vertical) * Math.sqrt(0.5);
            }
        }
        return new EdgeEnergy(maps);
    }

    /** The energy of one orientation under a round window, whose centre and radius are in cells. */
    double poolEnergy(int orientation, double x, double y, double radius) {
        double sum = 0;
        for (int row = getFirstCell(y, radius); row <= getLastCell(y, radius); row++) {
            for (int column = getFirstCell(x, radius); column <= getLastCell(x, radius); column++) {
                double weight = 1 - ((row - y) * (row - y) + (column - x) * (column - x)) / (radius * radius);
                sum += Math.max(0, weight) * maps[orientation][row * GRID_SIZE + column];
            }
        }
        return sum / (radius * radius);
    }

    private static int getFirstCell(double center, double radius) {
        return Math.max(0, (int) Math.ceil(center - radius));
    }

    private static int getLastCell(double center, double radius) {
        return Math.min(GRID_SIZE - 1, (int) Math.floor(center + radius));
    }
}
