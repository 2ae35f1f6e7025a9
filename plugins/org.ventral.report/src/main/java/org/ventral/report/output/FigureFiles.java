package org.ventral.report.output;

import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.ventral.report.chart.Figure;

/**
 * Writes figures under sanitized file names. Figure names are unknown before execution, so a conflicting name gets a
 * numeric suffix.
 */
public final class FigureFiles {
    private static final int MAX_NAME_LENGTH = 80;

    private FigureFiles() {}

    /**
     * Stages each figure in its own format, and each SVG as a PNG too. Returns the figures by the path of their primary
     * file.
     */
    public static Map<String, Figure> stageFigures(
            List<Figure> figures, ResultDirectory directory, OutputTransaction transaction) throws IOException {
        Map<String, Figure> saved = new LinkedHashMap<>();
        Set<String> usedStems = new HashSet<>();
        for (Figure figure : figures) {
            String sanitizedName = figure.name().toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9_-]+", "_");
            String baseStem = ResultDirectory.FIGURES_DIRECTORY + "/"
                    + (sanitizedName.isEmpty()
                            ? "figure"
                            : sanitizedName.substring(0, Math.min(sanitizedName.length(), MAX_NAME_LENGTH)));
            String extension = "." + figure.format().getExtension();
            String stem = baseStem;
            for (int n = 2;
                    !(directory.isAvailable(stem + extension)
                            && directory.isAvailable(stem + ".png")
                            && usedStems.add(stem));
                    n++) {
                stem = baseStem + "-" + n;
            }
            transaction.stageFile(stem + extension, figure.content());
            if (figure.format() == Figure.Format.SVG) {
                transaction.stageFile(stem + ".png", figure.png());
            }
            saved.put(stem + extension, figure);
        }
        return saved;
    }
}
