package org.ventral.nodes.brain;

import java.util.List;

/** The brain's side of an RDM comparison: RDMs from a table, or computed from recordings. */
sealed interface RdmSource permits RdmTable, RecordedRdms {
    /** The distinct stimulus ids, in an order that does not depend on that of the table's rows. */
    List<String> getIds();

    /** The RDMs of the stimuli at the ascending indices {@code matched} of {@link #getIds}. */
    List<RegionRdms> loadRegions(int[] matched);

    /** One label for each of {@link #getIds}, by which the figure sorts the stimuli. */
    List<String> getSortLabels();

    /** What {@link #getSortLabels} are, for the figure's caption. */
    String getSortKey();

    boolean isSimulated();
}
