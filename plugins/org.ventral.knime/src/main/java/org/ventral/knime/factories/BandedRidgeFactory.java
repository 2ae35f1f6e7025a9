package org.ventral.knime.factories;

import org.ventral.knime.CatalogFactory;

public final class BandedRidgeFactory extends CatalogFactory {}
