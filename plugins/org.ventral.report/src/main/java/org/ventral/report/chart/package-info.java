/**
 * Figure rendering. A {@link org.ventral.report.chart.Chart} or a {@link org.ventral.report.chart.GifAnimation} is
 * encoded as a PNG that embeds its {@link org.ventral.report.chart.Figure}: name, caption, and SVG or GIF.
 */
@NullMarked
package org.ventral.report.chart;

import org.jspecify.annotations.NullMarked;
