package org.ventral.formats.array;

import java.util.List;
import org.apache.commons.io.function.IOSupplier;
import org.ventral.formats.NameStrings;
import org.ventral.formats.ReadLimits;

/** An array of strings. */
record StringArray(String name, int[] shape, List<String> dimensions, IOSupplier<List<String>> source)
        implements ArrayVariable {
    StringArray {
        NumericArray.checkShape(shape);
    }

    @Override
    public List<String> readTexts() {
        ReadLimits.checkMemory(describe(), 100.0 * getSize());
        return ArrayFile.translateErrors("'" + NameStrings.abbreviate(name) + "'", source).stream()
                .map(text -> NameStrings.normalizeUnicode(text.strip()))
                .toList();
    }
}
