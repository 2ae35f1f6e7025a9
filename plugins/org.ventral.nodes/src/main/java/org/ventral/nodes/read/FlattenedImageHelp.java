package org.ventral.nodes.read;

/** The help of the settings for flattened images, which several readers have. */
final class FlattenedImageHelp {
    static final String SHAPE = "The shape of one image, if the images are the rows or columns of a matrix: `28x28`,"
            + " `32x32x3` or `3x32x32`. Empty infers square grey images of at least 16 x 16 pixels.";
    static final String ORDER = "The order in which such images were flattened. `auto` is `column_major` for a MATLAB"
            + " file, and `row_major` for others. The wrong order transposes the images.";

    private FlattenedImageHelp() {}
}
