package org.ventral.nodes.brain;

import java.util.stream.Stream;
import org.ventral.core.InputException;

/** The settings that determine the cross-validation splits, which nodes declare under the same keys. */
interface SplitSettings {
    String STRATIFY_HELP =
            "A column whose classes have equal proportions in every test set. Empty uses the data set's own"
                    + " `stratum` column if there is one, and `none` draws at random.";
    String GROUP_HELP = "A column whose groups are held out whole, such as all the views of one object.";
    String TEST_SET_HELP =
            "A column that marks each stimulus as `train` or `test` (or false or true), for one fixed split.";
    String TRAINING_SHARE_HELP = "The fraction of the stimuli, or of the groups, in each training set.";
    String DETECT_COPIES_HELP =
            "Keeps an image or feature vector that has several ids on one side of every split. Turn it off"
                    + " only where different stimuli share a vector by design, as with an embedding of their class.";

    String stratify();

    String group();

    String testSet();

    int splitSeed();

    int splitCount();

    double trainingFraction();

    static void checkOneSplitType(String stratify, String group, String testSet) {
        if (Stream.of(stratify, group, testSet)
                        .filter(SplitStrategy::namesColumn)
                        .count()
                > 1) {
            throw new InputException(
                    "Splits are stratified, grouped or fixed. Set only one of stratify, group and test_set.");
        }
    }
}
